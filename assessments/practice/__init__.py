"""Practice: one question at a time, with its explanation at once."""
