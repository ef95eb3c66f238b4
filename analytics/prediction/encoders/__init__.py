"""Turning a text into a vector of its meaning."""
