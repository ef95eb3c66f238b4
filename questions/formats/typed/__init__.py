"""Numbered questions as people type them, in a text file or in Word."""
