"""Which columns name a table's rows, and what a row is."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePath

from tables import Sheet

from . import headings
from .cells import key, share, split_keys
from .mapping import Column, Repeats, Role
from .profiles import MOST, SAMPLE, Profile

LONG_TABLE = 0.7  # with so few names for its rows, a table gives a row to each fact and not to each thing
CLOSE = 0.5  # between the scores of two columns that could each be the name


def guess_names(sheet: Sheet, profiles: Sequence[Profile]) -> tuple[list[str], str]:
    """The headings of the naming columns, of which there may be none, and any doubt about them."""
    if halves := _halves(profiles):
        return halves, ""
    candidates = [profile for profile in profiles if _could_name(profile)]
    scores = {profile: _score(sheet, profile, position, profiles) for position, profile in enumerate(candidates)}
    ranked = sorted(candidates, key=lambda profile: (profile.coverage < 0.5, -scores[profile]))
    if _tells_of_events(profiles, ranked):
        return [], ""
    if not ranked:
        return _last_resort(profiles)
    best = ranked[0]
    if best.variety < 1 and (qualifier := _qualifier(best, candidates + _sparse(profiles))):
        return [best.heading, qualifier.heading], ""
    if best.coverage < MOST:
        best = next((p for p in ranked if p.coverage >= MOST), best if len(profiles) > 2 else candidates[0])
    if _are_facts(best, profiles):
        return [], "No column seems to name the rows, so each row was taken for one fact that links its cells."
    if best.variety <= LONG_TABLE:
        return [best.heading], ""
    rivals = [p for p in ranked[1:] if p.coverage >= MOST and scores[best] - scores[p] < CLOSE]
    doubt = f"The rows were named by “{best.heading}”, but “{rivals[0].heading}” could name them too." if rivals else ""
    return [best.heading], doubt


def _could_name(profile: Profile) -> bool:
    if profile.filled < 0.5 or profile.noise or profile.is_figures or headings.is_a("note", profile.heading):
        return False
    if headings.is_a("name", profile.heading):
        return True
    return not profile.is_sentences and not headings.ends_in("definition", profile.heading)


def _sparse(profiles: Sequence[Profile]) -> list[Profile]:
    return [p for p in profiles if 0 < p.filled < 0.5 and not (p.noise or p.is_figures or p.is_sentences)]


def _score(sheet: Sheet, profile: Profile, position: int, profiles: Sequence[Profile]) -> float:
    """Above all a name tells the rows apart. Then it is what other columns refer to, and comes early."""
    heading = profile.heading
    variant = headings.variants(sheet.header).get(heading)
    subjects = {key(headings.singular(" ".join(headings.words(title)[-1:]))) for title in _titles(sheet)} - {""}
    evidence = [
        (10 * min(profile.coverage, 0.95), True),
        (1, position == 0),
        (-0.1 * min(position, 10), True),
        (2.5, profile.coverage >= MOST and _is_referred_to(profile, profiles)),
        (2, _is_only_name(heading)),
        (0.8, headings.mentions("name", heading)),
        (1.5, key(_subject(heading)) in subjects),
        (-1.6, headings.ends_in("attribute", heading)),
        (-3, headings.ends_in("id", heading) or profile.is_codes),
        (-1.5, profile.is_symbols or share(text.isupper() for text in profile.sample) > MOST),
        (-1.5, bool(variant and variant.original != heading and len(headings.words(heading)) > 1)),
        (-2, share(";" in text or "|" in text for text in profile.sample) > 0.1),
        (-1, profile.word_count > 5),
    ]
    return sum(weight for weight, holds in evidence if holds)


def _is_referred_to(profile: Profile, profiles: Sequence[Profile]) -> bool:
    """Whether another column names other rows by it, as "Borders" does by "Country"."""
    for other in profiles:
        if other is not profile and len(other.parts & profile.keys.keys()) >= max(3, 0.25 * len(other.parts)):
            pairs = zip(profile.cells[:SAMPLE], other.cells, strict=False)
            if share(key(own) in split_keys(cell) for own, cell in pairs if cell) < 0.2:
                return not profile.is_symbols
    return False


def _halves(profiles: Sequence[Profile]) -> list[str]:
    """A given name and a surname, or a genus and a species, unless another column has the whole name."""
    filled = [profile for profile in profiles if profile.filled >= MOST]

    def headed(*hints: str) -> Profile | None:
        return next((p for hint in hints for p in filled if headings.is_a(hint, p.heading)), None)

    for first, second in (
        (headed("given_name", "name"), headed("family_name")),
        (headed("first_half"), headed("second_half")),
    ):
        if first and second:
            pairs = list(zip(first.cells, second.cells, strict=True))
            has_whole = any(p not in (first, second) and headings.ends_in("name", p.heading) for p in filled)
            is_repeated = share(key(a) in key(b) or key(b) in key(a) for a, b in pairs) > 0.5
            if len(set(pairs)) >= MOST * len(pairs) and not is_repeated and not has_whole:
                return [first.heading, second.heading]
    return []


def _qualifier(name: Profile, others: list[Profile]) -> Profile | None:
    """A column such as "Part", which is filled where names repeat and tells those rows apart."""
    counts = Counter(name.cells)
    for other in others:
        pairs = [(own, cell) for own, cell in zip(name.cells, other.cells, strict=True) if own]
        repeated = [pair for pair in pairs if counts[pair[0]] > 1]
        is_for_repeats = share(cell for own, cell in pairs if counts[own] == 1) < 0.2 and other.filled < 1
        if len(repeated) > 3 and is_for_repeats and len(set(repeated)) >= MOST * len(repeated):
            return other
    return None


def _tells_of_events(profiles: Sequence[Profile], ranked: list[Profile]) -> bool:
    """A timeline has dates and a sentence for each. A name further to the right is only someone who took part."""
    told = next((p for p in profiles if p.is_sentences and p.coverage >= MOST and not p.noise), None)
    if not told or not any(profile.is_dates for profile in profiles):
        return False
    names = [p for p in ranked if p.coverage >= MOST]
    return not any(profiles.index(p) < profiles.index(told) or _is_only_name(p.heading) for p in names)


def _are_facts(best: Profile, profiles: Sequence[Profile]) -> bool:
    """Whether making one thing of the rows with one name would lose what goes with what, as a prize with its year."""
    others = [p for p in profiles if p is not best and p.texts and not p.noise and not p.is_counter]
    dates = [profile for profile in others if profile.is_dates]
    if dates and any(headings.ends_in("participant", p.heading) for p in (best, *others)) and best.variety < 1:
        return True
    if dates and headings.ends_in("participant", best.heading):
        return True
    if best.variety >= MOST:
        return False
    return sum(not _determines(best, other) for other in others) > 1


def _determines(first: Profile, second: Profile) -> bool:
    seen = defaultdict(set)
    for own, cell in zip(first.cells, second.cells, strict=True):
        if cell:
            seen[key(own)].add(key(cell))
    return share(len(found) > 1 for found in seen.values()) < 0.05


def _last_resort(profiles: Sequence[Profile]) -> tuple[list[str], str]:
    """With no column of words, sentences or numbers may still tell the rows apart: questions, say, or years."""
    for profile in profiles:
        if profile.coverage >= MOST and not profile.noise and not profile.is_counter:
            return [profile.heading], f"No column holds names, so the rows were named by “{profile.heading}”."
    return [], "No column names the rows, so each row was taken for one fact that links its cells."


def row_names(sheet: Sheet, naming: list[str]) -> list[str]:
    """Halves of a name make "Clara Schumann". Any other pair of columns makes "Biceps (long head)"."""
    naming = sorted(naming, key=lambda heading: headings.is_a("family_name", heading))
    is_halves = any(headings.is_a(hint, heading) for hint in ("family_name", "second_half") for heading in naming)
    columns = [[" ".join(Column(Role.NAME).values(cell)) for cell in sheet.column(heading)] for heading in naming]
    if is_halves and len(columns) > 1:
        if headings.is_a("family_name", naming[-1]) and share(map(str.isupper, columns[-1])) > MOST:
            columns[-1] = list(map(str.title, columns[-1]))  # as catalogues print surnames
        return [" ".join(filter(None, parts)) for parts in zip(*columns, strict=True)]
    return [
        f"{first} ({', '.join(filter(None, rest))})" if first and any(rest) else first
        for first, *rest in zip(*columns, strict=True)
    ]


def guess_repeats(names: list[str], has_ids: bool) -> Repeats:
    keys = [key(name) for name in names if name]
    return Repeats.SAME if keys and len(set(keys)) <= LONG_TABLE * len(keys) and not has_ids else Repeats.NAMESAKES


def guess_noun(sheet: Sheet, naming: list[str], profiles: Sequence[Profile]) -> str:
    """What a row is, if the sheet's name, the naming heading or the file's name surely says."""
    if any(headings.ends_in("term", heading) for heading in naming):  # a glossary's title says only its subject
        return ""
    if tab := _plural_noun(sheet.name, sheet, naming):
        return tab
    if naming and not any(headings.is_a(hint, heading) for hint in ("given_name", "family_name") for heading in naming):
        if noun := _subject(naming[-1] if headings.is_a("second_half", naming[-1]) else naming[0]):
            return noun
    elif naming:
        return _plural_noun(PurePath(sheet.file).stem, sheet, naming) or "Person"
    elif event := next((p.heading for p in profiles if headings.is_a("event", p.heading)), ""):
        return "Event" if " " in event else headings.singular(event)
    return _plural_noun(PurePath(sheet.file).stem, sheet, naming) or _contest(sheet, naming)


def _contest(sheet: Sheet, naming: list[str]) -> str:
    """A file of winners is called after what they won: "tour-de-france-winners"."""
    if naming or not any(headings.is_a("participant", heading) for heading in sheet.header):
        return ""
    words = headings.plain(PurePath(sheet.file).stem).replace("-", " ").split()
    kept = [word for word in words if not any(headings.is_a(hint, word) for hint in ("participant", "collection"))]
    return " ".join(kept).capitalize() if 1 < len(kept) < 5 and all(map(str.isalpha, kept)) else ""


def stand_in_name(sheet: Sheet, naming: list[str]) -> str:
    """For the rows' class, where nothing says what they are. Stored questions hold IRIs made from it."""
    heading = naming[0] if naming else "name"
    subject = re.sub(r"[ _](name|title)$", "", heading, flags=re.IGNORECASE)
    if sheet.name and not headings.is_a("collection", sheet.name.rstrip("0123456789")) and not sheet.name.isdecimal():
        subject = sheet.name
    elif _is_only_name(heading) or headings.ends_in("id", heading) or headings.is_unnamed(heading):
        subject = re.sub(r"([\W_]*(v?\d+|copy|final|data))+\W*$", "", PurePath(sheet.file).stem, flags=re.IGNORECASE)
    return headings.singular(subject) or "Item"


def _titles(sheet: Sheet) -> list[str]:
    return [sheet.name, PurePath(sheet.file).stem]


def _is_only_name(heading: str) -> bool:
    rest = [word for word in headings.words(heading) if not headings.is_a("name_qualifier", word)]
    return len(rest) == 1 and headings.is_a("name", rest[0])


def _subject(heading: str) -> str:
    """What a naming column says its rows are: "Star Name" and "name of star" give "Star"."""
    if headings.is_unnamed(heading) or headings.ends_in("id", heading):
        return ""
    ignored = headings.HINTS["name"] | headings.HINTS["name_qualifier"] | headings.LANGUAGE_NAMES.keys() | {"of", "the"}
    words = headings.plain(re.sub(r"\(.*\)", "", heading)).split()
    if len(words) > 1 and words[-1].lower() in headings.LANGUAGE_CODES:
        words.pop()
    kept = [word for word in words if word.lower().removesuffix("s") not in ignored and word.lower() not in ignored]
    if len("".join(kept)) < 3 or len(kept) > 3 or not all(word.replace("-", "").isalpha() for word in kept):
        return ""
    if len(kept) < len(words) and not headings.is_noun(kept[-1]):  # "Scientific name"
        return ""
    return headings.kind_of_thing(" ".join([kept[0], *(w.lower() if w.istitle() else w for w in kept[1:])]))


def _plural_noun(title: str, sheet: Sheet, naming: list[str]) -> str:
    """A title such as "emperors" or "Amino acids" in the singular. Anything less plain gives ""."""
    words = headings.plain(title).replace("-", " ").split() or [""]
    if len(words) > 2 or not all(map(str.isalpha, words)) or not headings.is_plural(words[-1]):
        return ""
    others = {headings.words(heading) for heading in sheet.header if heading not in naming}
    if headings.words(headings.singular(words[-1])) in others:  # "President heights" lists presidents
        return ""
    is_vague = any(headings.is_a(hint, word) for hint in ("collection", "name", "definition", "year") for word in words)
    return "" if is_vague or not all(map(headings.is_word, words)) else headings.singular(" ".join(words))
