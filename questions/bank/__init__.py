"""A course's questions, and all that can be done to them. The pages are in `editor` and `vetting`."""
