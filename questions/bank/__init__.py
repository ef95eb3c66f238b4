"""A course's questions: finding, editing and vetting them."""
