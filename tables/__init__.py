"""Every CSV and xlsx file, as spreadsheets really save them."""

from .reading import is_workbook, read_sheets
from .sheets import Row, Sheet

__all__ = ["Row", "Sheet", "is_workbook", "read_sheets"]
