"""A test away from its delivery: previewed, printed or exported."""
