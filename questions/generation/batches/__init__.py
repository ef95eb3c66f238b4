"""Drawing a batch from the templates: spread out, without repeats, and ranked."""
