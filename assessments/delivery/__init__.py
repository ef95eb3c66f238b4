"""Giving a test online: who gets in, for how long, and saving their answers."""
