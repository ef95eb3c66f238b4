"""People's estimates of difficulty, and the rounds in which experts give them."""
