"""A source as entities, conditions and values."""
