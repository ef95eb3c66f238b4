"""Responses collected elsewhere: matching them to the bank, storing them, and their pages."""
