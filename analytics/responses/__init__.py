"""A course's responses, from tests, practice and uploads, as arrays."""
