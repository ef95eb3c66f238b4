"""Lists of general English words, each a text file in this folder.

Words are separated by whitespace, `_` stands for a space within one, and `#` starts a comment.
"""

from functools import cache
from pathlib import Path


@cache
def word_list(name: str) -> frozenset[str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word.replace("_", " ") for line in lines for word in line.partition("#")[0].split())
