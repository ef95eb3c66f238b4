"""From a source to drafts in the bank: what to ask, its wording, and generating."""
