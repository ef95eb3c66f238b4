"""The three formats of Moodle."""
