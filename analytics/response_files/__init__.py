"""Files of responses, keys and persons, as spreadsheets and R save them. Nothing here needs Django."""
