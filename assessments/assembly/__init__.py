"""Which questions a test holds."""
