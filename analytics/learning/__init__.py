"""A course’s learned difficulty: when to train, on what, and what becomes of the predictions."""
