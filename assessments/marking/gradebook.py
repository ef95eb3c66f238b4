from assessments.gradebook.entries import HEADER, as_file, rows  # noqa: F401
