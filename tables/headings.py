"""Finding a column by its heading, however that is spelt."""

import re

from config.errors import InputError

from .sheets import Sheet

HEADINGS_QUOTED = 8


def bare(heading: str) -> str:
    """Without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", heading.casefold())


def no_such_column(sheet: Sheet, wanted: str) -> InputError:
    found = ", ".join(f"“{heading}”" for heading in sheet.header[:HEADINGS_QUOTED])
    return InputError(f"{sheet.place}: no column is headed {wanted}. The headings are {found}.")
