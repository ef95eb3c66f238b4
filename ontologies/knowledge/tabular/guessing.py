"""Guess what each sheet and column of a table means, where the author has not said."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from tables import Sheet
from tables.encodings import ENCODINGS

from . import headings, naming
from .cells import key, quantity, share
from .choices import chosen_names
from .figures import guess_figures, settle_doubts
from .lists import guess_separator
from .mapping import Choices, Column, Repeats, Role, SheetMapping
from .orientation import arranged, layout_of, without_na
from .profiles import LONG_TEXT, MOST, Profile

LINKING_SHARE = 0.25  # below this, a value that names a row is taken for a namesake
SHARED = 0.9  # with no more variety than this, values are things that rows share


def guess(sheets: Sequence[Sheet], choices: Sequence[Choices]) -> list[SheetMapping]:
    """First what each sheet's rows are, since a column in one sheet may name the rows of another."""
    guessers = [_Guesser(sheet, chosen) for sheet, chosen in zip(sheets, choices, strict=True)]
    used = [guesser for guesser in guessers if not guesser.mapping.skip]
    row_names = {key(name) for guesser in used for name in guesser.names}
    row_names |= {key(cell) for guesser in used for cell in guesser.ids if not cell.isdigit()}
    foreign_keys = {f"{key(guesser.mapping.class_name)} id" for guesser in used if guesser.ids}
    return [guesser.with_columns(row_names - {""}, foreign_keys) for guesser in guessers]


class _Guesser:
    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        layout, doubts = layout_of(sheet, choices)
        self.sheet = sheet = without_na(arranged(sheet, layout))
        self.choices = choices
        if sheet.encoding and not choices.get("encoding"):
            words = sheet.accented.decode(sheet.encoding, errors="replace")
            name = f"{ENCODINGS[sheet.encoding]} ({sheet.encoding})" if sheet.encoding in ENCODINGS else sheet.encoding
            doubts["encoding"] = (
                f"The file does not say how its letters are stored. Read as {name}, it has the words "
                f"“{words}”. If they are misspelt, choose another encoding."
            )
        self.chosen = {heading: Column.from_json(choice) for heading, choice in choices.get("columns", {}).items()}
        self.profiles = {heading: Profile(heading, sheet.column(heading)) for heading in sheet.header}
        self.variants = headings.variants(sheet.header)
        is_empty = not sheet.rows or len(sheet.header) < 2
        self.mapping = SheetMapping(
            sheet, layout, skip=is_empty or choices.get("skip", False), choices=choices, doubts=doubts
        )
        self.naming = self._naming()
        self.names = naming.row_names(sheet, self.naming) if self.naming else [""] * len(sheet.rows)
        self.id_heading = next((heading for heading in sheet.header if self._is_id(heading)), "")
        self.ids = sheet.column(self.id_heading) if self.id_heading else []
        self._say_what_a_row_is()
        self._say_what_repeats_are()

    def _naming(self) -> list[str]:
        if (names := chosen_names(self.sheet, self.choices)) is not None:
            return names
        free = [p for h, p in self.profiles.items() if h not in self.chosen or self.chosen[h].role == Role.NAME]
        if self.mapping.layout.is_transposed:
            return self.sheet.header[:1]
        names, doubt = naming.guess_names(self.sheet, free or list(self.profiles.values()))
        if doubt:
            self.mapping.doubts["names"] = doubt
        return names

    def _is_id(self, heading: str) -> bool:
        if heading in self.naming or heading in self.chosen:
            return heading not in self.naming and self.chosen[heading].role == Role.ID
        profile = self.profiles[heading]
        is_called_so = headings.is_a("id", heading) or headings.words(heading)[-1:] == ("id",)
        is_meaningless = headings.is_unnamed(heading) or heading[-1].isdigit()
        return (is_called_so and profile.coverage == 1) or (is_meaningless and profile.is_counter)

    def _say_what_a_row_is(self) -> None:
        noun = naming.guess_noun(self.sheet, self.naming, list(self.profiles.values()))
        stand_in = naming.stand_in_name(self.sheet, self.naming)
        name = self.mapping.class_name = self.choices.get("class") or noun or stand_in
        # Release 0.1.0 did not store whether the author typed the name, or only let a stand-in pass.
        self.mapping.has_noun = self.choices.get("noun", name == noun or name != stand_in)

    def _say_what_repeats_are(self) -> None:
        self.mapping.repeats = Repeats(self.choices.get("repeats") or naming.guess_repeats(self.names, bool(self.ids)))
        distinct_rows = {(name, *row.cells) for name, row in zip(self.names, self.sheet.rows, strict=True) if name}
        repeated = sorted(name for name, count in Counter(row[0] for row in distinct_rows).items() if count > 1)
        if repeated and "repeats" not in self.choices:
            taken_for = "one thing" if self.mapping.repeats == Repeats.SAME else "different things with one name"
            self.mapping.doubts["repeats"] = (
                f"Some rows have the same name, such as “{repeated[0]}”. They were taken for {taken_for}."
            )

    def with_columns(self, row_names: set[str], foreign_keys: set[str]) -> SheetMapping:
        columns = self.mapping.columns
        for heading, profile in self.profiles.items():
            if heading in self.naming:
                columns[heading] = Column(Role.NAME)
            elif heading == self.id_heading:
                columns[heading] = Column(Role.ID)
            elif key(heading.replace("_", " ")) in foreign_keys - {f"{key(self.mapping.class_name)} id"}:
                columns[heading] = Column(Role.LINK)
            else:
                columns[heading] = self._unasked(profile) or self._column(profile, row_names)
        settle_doubts(self.mapping)
        for heading, choice in self.chosen.items():
            if heading in columns and Role.NAME not in (choice.role, columns[heading].role):
                is_as_guessed = choice.role == columns[heading].role
                columns[heading] = replace(choice, reason=columns[heading].reason if is_as_guessed else "")
        return self.mapping

    def _unasked(self, profile: Profile) -> Column | None:
        """A column that is empty, a translation, or noise."""
        heading = profile.heading
        if not profile.texts:
            return Column(Role.SKIP, reason="It is empty.")
        if reason := profile.noise:
            return Column(Role.NOTE, reason=reason)
        if self._translates_name(profile):
            return Column(Role.TRANSLATION)
        words = headings.words(heading)
        variant = self.variants.get(heading)
        if variant and variant.original != heading and not profile.is_figures:
            reason = f"It is “{variant.original}” in another language."
        elif self._is_remarks(profile):
            reason = "It holds notes, or says where something is from."
        elif words[-1:] == ("id",) or (headings.is_a("id", heading) and profile.variety == 1) or profile.is_codes:
            reason = "It holds codes."
        elif headings.is_a("position", heading) and profile.is_figures and len(self.profiles) > 3:
            reason = "It holds coordinates."
        elif profile.is_counter and heading[-1].isdigit():
            reason = "It only counts the rows."
        elif original := self._copied_from(profile):
            reason = f"It repeats “{original}”."
        return Column(Role.NOTE, reason=reason) if reason else None

    def _is_remarks(self, profile: Profile) -> bool:
        """In a table of two columns, the second is the point whatever it is called."""
        words = headings.words(profile.heading)
        is_about_picture = len(words) > 1 and words[0] in ("image", "img", "photo", "picture")
        return len(self.profiles) > 2 and (headings.is_a("note", profile.heading) or is_about_picture)

    def _translates_name(self, profile: Profile) -> bool:
        heading = profile.heading
        if not self.naming or profile.is_figures or profile.is_sentences or profile.variety < 0.5:
            return False
        if headings.mentions("translation", heading):
            return True
        if variant := self.variants.get(heading):
            family = {other for other, found in self.variants.items() if found.original == variant.original}
            return bool(family & set(self.naming)) or len(headings.words(heading)) == 1
        rest = [word for word in headings.words(heading) if word not in headings.LANGUAGE_NAMES and word != "in"]
        return bool(headings.language_of(heading)) and all(headings.is_a("name", word) for word in rest)

    def _copied_from(self, profile: Profile) -> str:
        """An earlier column with the same values, or the same measurement in another unit."""
        measured, unit = headings.without_unit(profile.heading)
        for heading in dict.fromkeys([*self.naming, *self.mapping.columns]):
            other = self.profiles[heading]
            if heading not in self.naming and self.mapping.columns[heading].role in (Role.NOTE, Role.ID, Role.SKIP):
                continue
            if unit and profile.is_figures and other.is_figures and headings.without_unit(heading)[0] == measured:
                if _rise_together(profile, other):
                    return heading
            elif len(profile.keys) > 4 and _are_the_same(profile, other):
                return heading
        return ""

    def _column(self, profile: Profile, row_names: set[str]) -> Column:
        heading = profile.heading
        if figures := guess_figures(profile):
            return figures
        is_called_so = headings.ends_in("definition", heading) or headings.is_a("event", heading)
        if is_called_so and profile.variety >= MOST and (profile.word_count > 2 or len(self.profiles) == 2):
            return Column(Role.DEFINITION)
        column = Column(Role.TEXT, guess_separator(heading, list(filter(None, profile.cells)), row_names))
        parts = Profile(heading, column.all_values(profile.cells)) if column.separator else profile
        if self._is_definitions(profile, parts):
            return Column(Role.DEFINITION)
        if column.separator and (figures := guess_figures(profile, column.separator)):
            return figures
        if headings.ends_in("symbol", heading) or (parts.is_symbols and parts.twins):
            return column
        named = zip(profile.cells, self.names, strict=True)
        pairs = [(key(text), key(name)) for cell, name in named for text in column.values(cell)]
        if share(text in row_names and text != name for text, name in pairs) >= LINKING_SHARE:
            column.role = Role.LINK
        elif parts.length > LONG_TEXT:
            shared = Column(Role.NOTE, reason="It holds long texts that many rows share.")
            return Column(Role.DEFINITION) if profile.variety >= 0.5 else shared
        elif parts.variety <= SHARED or (not self.naming and not parts.is_symbols):
            column.role = Role.CLASS if headings.is_a("class", heading) and self.naming else Role.ENTITY
        return column

    def _is_definitions(self, profile: Profile, parts: Profile) -> bool:
        """Phrases that each belong to one row, and are not lists of things that rows share."""
        if (
            profile.variety < MOST
            or profile.is_notation
            or (parts is not profile and (parts.variety < MOST or parts.word_count < 3))
        ):
            return False
        lower_case = share(word.islower() for text in profile.sample for word in text.split()[1:])
        is_glossary = len(self.profiles) == 2 and profile.word_count >= 2.5
        return profile.is_sentences or (lower_case > 0.7 and (is_glossary or profile.word_count >= 6))


def _rise_together(first: Profile, second: Profile) -> bool:
    pairs = [(quantity(a, "."), quantity(b, ".")) for a, b in zip(first.cells[:500], second.cells, strict=False)]
    numbers = [b for _, b in sorted((a.number, b.number) for a, b in pairs if a and b)]
    return len(numbers) > 3 and numbers == sorted(numbers)


def _are_the_same(first: Profile, second: Profile) -> bool:
    """But for one cell in fifty."""
    pairs = zip(first.cells, second.cells, strict=True)
    differences = (own for own, cell in pairs if own and own.casefold() != cell.casefold())
    return next(islice(differences, len(first.texts) // 50, None), None) is None
