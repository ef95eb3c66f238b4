"""Typing a question and editing one, on a page or through the API."""
