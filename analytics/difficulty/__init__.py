"""Each question's current difficulty: calibrating it, and learning to predict it."""
