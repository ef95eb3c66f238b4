"""Which options must keep their places, because of what one of them says."""

import re
from functools import lru_cache

_ANSWERS = r"(?:options?|answers?|choices?|alternatives?|responses?|statements?)"
_HOW_MANY = r"(?:all|none|both|neither|any|either|each|some|no|(?:more than |only )?(?:one|two|three))"
_ARE_RIGHT = r"(?: (?:is|are))?(?: (?:both|all))?(?: (?:correct|true|right|false|wrong|incorrect|apply|applies))?"

# In English, Spanish, Portuguese, French, Italian, German and Dutch.
_SUMS_UP = re.compile(
    rf"""\b{_HOW_MANY}\ (?:of\ )?(?:the\ )?(?:{_ANSWERS}\ )?(?:(?:listed|given|mentioned)\ )?
        (?:above|below|preceding|foregoing|following|aforementioned)\b
    |^{_HOW_MANY}\ (?:of\ )?(?:these|those|them|(?:the\ )?(?:others?|previous|listed|given|mentioned|{_ANSWERS}))\b
    |^(?:all|none|both|neither){_ARE_RIGHT.replace(" ", "[ ]")}$
    |^(?:tod[ao]s|ningun[ao]|nenhuma?|ambas)\b.*\b(?:anteriores|acima|opciones|respuestas|alternativas|correc?tas?)\b
    |^(?:tout(?:es)?|tous|aucune?)\b.*\b(?:réponses?|propositions?|ci-dessus|précède)\b
    |^(?:tutt[ei]|nessun[ao])\b.*\b(?:precedenti|risposte|queste|sopra)\b
    |^(?:alle|keine?[rs]?|beide)\b.*\b(?:genannten?|obigen|antworten|davon)\b
    |^(?:alle|geen|beide)\b.*\b(?:bovenstaande|antwoorden|deze)\b""",
    re.VERBOSE,
)
_LOOKS_UP = re.compile("above|preceding|foregoing|afore|previous|anterior|acima|dessus|pr[eé]c[eè]d|sopra|ob[ei]|boven")
_LOOKS_DOWN = re.compile("below|following")
_AND = r"(?:and|or|nor|&|y|e|et|und|en|o|ou|oder)"
_LETTERS = rf"[a-h](?: [a-h])* {_AND} [a-h](?: {_AND} [a-h])*"
_NUMBERS = rf"[1-8](?: [1-8])* {_AND} [1-8]"
_NAMES_OTHERS = re.compile(
    rf"^(?:(?:both|either|neither|only|all of) )?(?:{_LETTERS}|[a-h](?: [a-h])+)"
    rf"(?: only| but not [a-h])?{_ARE_RIGHT}$"
    rf"|^(?:both|either|neither) {_NUMBERS}{_ARE_RIGHT}$"
    rf"|\b(?:options?|answers?|choices?) (?:{_LETTERS}|{_NUMBERS}|[b-h1-8]$|[a-h] (?:is|only)\b)"
    rf"|\b(?:{_LETTERS}|[a-h]) above\b|^same as [a-h]$|^{_LETTERS} (?:son|são|sont|sono|sind|zijn)\b"
)
_MARKS = re.compile(r"[\s*_\\().,;:!\"'“”‘’]+")


@lru_cache(maxsize=4096)
def fixed_by_wording(options: tuple[str, ...]) -> tuple[bool, ...]:
    """“Both A and B” fixes every option. “None of the above” fixes itself, and keeps what is below it from rising."""
    texts = [_MARKS.sub(" ", option[:200].lower()).strip() for option in options]
    if sorted(texts) == ["false", "true"] or any(map(_NAMES_OTHERS.search, texts)):
        return (True,) * len(texts)
    fixed = [False] * len(texts)
    for place, text in enumerate(texts):
        if _SUMS_UP.search(text):
            start, end = 0 if _LOOKS_DOWN.search(text) else place, len(texts) if _LOOKS_UP.search(text) else place + 1
            fixed[start:end] = [True] * (end - start)
    return tuple(fixed)
