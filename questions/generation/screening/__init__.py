"""What keeps a sound question out: a distractor that may be true, or a key that gives itself away."""
