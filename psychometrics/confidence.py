# How many standard errors a 95% interval reaches, either way.
Z_95 = 1.959964
