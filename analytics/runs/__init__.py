"""Analysis runs: making them, keeping them fresh, and their pages."""
