"""Notes on their way in, as text, and the table of facts that they become."""
