"""Learning a question's difficulty from questions that have been measured. Nothing here needs Django."""
