"""Item analysis: from a table of responses to statistics and findings. Nothing here needs Django."""
