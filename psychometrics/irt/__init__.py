"""Item response theory by marginal maximum likelihood.

Inside this package ability is a standard normal `z`, and an item is a row of (slope, intercept, floor):
`P(correct) = floor + (1 − floor) / (1 + exp(−(slope · z + intercept)))`. Rasch is one slope shared by all items, which
is then the standard deviation of ability. `fitting` turns these into the `a`, `b` and `c` that people read.
"""
