"""Every CSV and xlsx file, as spreadsheets really save them."""

from .encodings import decode
from .reading import is_workbook, read_one_sheet, read_sheets
from .sheets import Row, Sheet

__all__ = ["Row", "Sheet", "decode", "is_workbook", "read_one_sheet", "read_sheets"]
