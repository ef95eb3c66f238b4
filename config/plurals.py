def counted(count: int, one: str, many: str = "") -> str:
    """As in "1 question" and "1,200 questions". Give `many` where adding an s is not enough."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
