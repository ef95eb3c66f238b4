"""Holding predictions and ratings against measured difficulty, when a run is made."""
