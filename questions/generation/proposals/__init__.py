"""The built-in rules, which propose templates for a source."""
