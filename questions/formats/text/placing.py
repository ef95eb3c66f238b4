"""Where in a text a picture can go."""

from collections import Counter

from .dialect import parse


def place_picture(before: str, picture: str, after: str) -> tuple[str, str]:
    """At the cursor, unless it would become part of some code or a formula, or spoil one. Then after that block."""
    text, line = before + after, before.count("\n")
    blocks = [block for block in parse(text) if block.map and block.level == 0 and block.map[0] <= line]
    lines, end = text.split("\n"), max([line + 1, *(block.map[1] for block in blocks if block.map)])
    head, tail = "\n".join(lines[:end]).rstrip("\n"), "\n".join(lines[end:]).lstrip("\n")
    tail = tail and f"\n\n{tail}"
    places = [(before, after), (f"{head}\n\n", tail)]
    if blocks and blocks[-1].type == "fence":  # It may have been left open.
        places.append((f"{head}\n{blocks[-1].markup}\n\n", tail))
    wanted = _special_parts(text) + _special_parts(picture)
    return next((place for place in places if _special_parts(picture.join(place)) == wanted), places[1])


def _special_parts(markdown: str) -> Counter[tuple[str, str]]:
    tokens = (token for block in parse(markdown) for token in (block, *(block.children or ())))
    kinds = ("fence", "code_block", "code_inline", "formula", "image")
    return Counter((token.type, token.info + token.content.strip()) for token in tokens if token.type in kinds)
