"""What is in every text of the two courses."""

# A spreadsheet formula, a link that a browser and Plotly would both follow, and a way out of either kind of quotes.
PLANTED = """=<a href=planted>"' planted x"""
ELSEWHERE = "elsewhere-course"
