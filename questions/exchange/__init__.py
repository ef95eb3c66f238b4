"""Questions from a file into the bank, and back out."""
