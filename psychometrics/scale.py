"""The 1-to-5 scale on which people see difficulty and ability. One step on it is one logit."""

LOWEST, MIDDLE, HIGHEST = 1, 3, 5
# Logits beyond this, either way, are low or high: below 2.5 and above 3.5 on the scale.
LEVEL_BOUND = 0.5


def on_scale(logit: float) -> float:
    return min(max(MIDDLE + logit, LOWEST), HIGHEST)
