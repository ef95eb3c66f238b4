"""The Markdown of questions, with its formulas and pictures."""
