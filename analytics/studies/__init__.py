"""Repeating the published study."""
