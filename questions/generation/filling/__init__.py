"""From a template to a question: its paths through the source, its slots, and its stored form."""
