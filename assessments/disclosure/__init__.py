"""Which keys learners must not be shown yet, and which they have been shown."""
