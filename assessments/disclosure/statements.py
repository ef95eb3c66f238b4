"""Whether a text states a question's answer, judged by words alone, so that it holds for any question.

A text does so where one statement names the key and much of what the stem asks, or of what the question's own
explanation says about the key. In doubt it does: a sentence held back for a while costs less than a key given away.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from questions.bank.proofreading import folded

Words = frozenset[str]

# The share of a stem's weight that the statements naming its key must hold.
ENOUGH = 0.4
# A key of more words than this is also recognised by most of them.
SHORT_KEY, MOST = 3, 0.7
NAME_WEIGHT = 2
# "Invented" and "inventor" begin alike.
LETTERS_COMPARED = 6

# Chinese and Japanese have no spaces, so each character is a word.
_TOKEN = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\d+(?:[.,]\d+)*|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+|[^\w\s]")
# A stop after a short word, or before a small letter, may be inside a name: "St. Paul", "Airplane! was made in 1980".
_SENTENCE_END = re.compile(r"""(?:(?:[^\s.]{4}|[\d%)”])\.|[?!](?!\s+[a-z])|\.(?= *\n))["”’)]*\s+|[。？！]\s*""")
# "Antidote: naloxone." and "He won it in 1986." are about whatever came before.
_REFERS_BACK = re.compile(
    r"^[^:]{1,60}:\s|^(?:er|es|sie|il|ils|elle|elles|él|ella|ele|ela|esso|essa|hij|zij|het)\b"
    r"|\b(?:it|its|he|his|him|she|her|they|their|them|this|these|former|latter)\b",
    re.IGNORECASE,
)
# In a row of them, each of 'Tort: “a civil wrong”.' and the like stands alone.
_DEFINES = re.compile(r"[^:.]{1,60}: “")


@lru_cache(maxsize=50_000)
def _root(token: str) -> str:
    word = folded(token)
    if not word.isalpha():
        return word.replace(",", "") or word
    return (word.removesuffix("s") if len(word) > 3 else word)[:LETTERS_COMPARED]


def words(text: str) -> Words:
    return frozenset(map(_root, _TOKEN.findall(text)))


_FILLER = words(
    "a an the of in on at to for by with from as and or is are was were be been has have had does do did it its this"
    " that these those which what who whom whose when where how following one called known true false correct"
    " statement choose select answer not s"
)


def _content(text: str) -> Words:
    return frozenset(word for word in words(text) - _FILLER if word[:1].isalnum())


def statements(text: str) -> list[str]:
    """Its sentences, each with those after it that refer back to it. Joined, they are the text again."""
    ends = [found.end() for found in _SENTENCE_END.finditer(text)]
    found: list[str] = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        sentence = text[start:end]
        if found and _REFERS_BACK.search(sentence) and not all(map(_DEFINES.match, (found[-1], sentence))):
            found[-1] += sentence
        elif sentence:
            found.append(sentence)
    return found


def word_counts(stems: Iterable[str]) -> Counter[str]:
    """In how many stems each word is."""
    return Counter(word for stem in stems for word in words(stem))


@dataclass(frozen=True)
class _Answer:
    key: Words
    # A person is also known by their last name, unless a wrong option has it too.
    last_name: str
    # The stem's words. Those that say what it is about, and not those that many stems share, weigh most.
    weights: dict[str, float]

    def may_be_in(self, said: Words) -> bool:
        """A quick look at all of a text's words together."""
        return self._is_named(said) and self._share(said) >= ENOUGH

    def stated_in(self, told: Sequence[Words]) -> list[int]:
        naming = [place for place, said in enumerate(told) if self._is_named(said)]
        alone = [place for place in naming if self._share(told[place]) >= ENOUGH]
        partial = [place for place in naming if place not in alone and self._share(told[place])]
        together = frozenset().union(*(told[place] for place in partial))
        return alone + partial if self.key and self._share(together) >= ENOUGH else alone

    def _is_named(self, said: Words) -> bool:
        if not self.key:
            return len(said.intersection(self.weights)) >= min(2, len(self.weights))
        needed = len(self.key) * (MOST if len(self.key) > SHORT_KEY else 1)
        return len(self.key & said) >= needed or self.last_name in said

    def _share(self, said: Words) -> float:
        return sum(self.weights[word] for word in said.intersection(self.weights))


class Answers:
    """Some questions' answers, to be looked for in other texts. `counts` is `word_counts` of stems like theirs."""

    def __init__(self, counts: Counter[str]) -> None:
        self._counts = counts
        self._by_word: dict[str, list[tuple[int, _Answer]]] = defaultdict(list)

    def add(
        self, number: int, stem: str, key: str = "", distractors: Sequence[str] = (), explanation: str = ""
    ) -> None:
        """Without a key, as for true or false, the stem is the whole claim."""
        key_words = _content(key) - words(stem) or _content(key) or words(key)
        last_name = _last_name(key, [stem, *distractors])
        # After a passage or a case, the last sentence may be a whole question.
        asking = [last for last in statements(stem)[1:][-1:] if key and len(_content(last)) > 1]
        answers = [_Answer(key_words, last_name, self._weights(asked, key_words)) for asked in (stem, *asking)]
        # "Which is the largest?" is answered by a fact that only its explanation names: "Botswana. Area: 582,000."
        for reason in statements(explanation) if key else ():
            if key_words <= words(reason) and _content(reason) - words(key):
                answers.append(_Answer(key_words, last_name, self._weights(reason, words(key))))
        for answer in answers:
            for word in self._telltale(answer):
                self._by_word[word].append((number, answer))

    def stated_in(self, told: Sequence[Words], but_for: Container[int] = ()) -> dict[int, set[int]]:
        """For each answer that these statements give, by its number, the places of those that give it."""
        said, found = frozenset().union(*told), defaultdict(set)
        for word in said.intersection(self._by_word):
            for number, answer in self._by_word[word]:
                if number not in but_for and answer.may_be_in(said) and (places := answer.stated_in(told)):
                    found[number].update(places)
        return found

    def _telltale(self, answer: _Answer) -> set[str]:
        """The stem's weightiest words, of which any text that states the answer has at least one."""
        found, rest = set(), 1.0
        for word in sorted(answer.weights, key=answer.weights.__getitem__, reverse=True):
            if rest < ENOUGH - 1e-9:
                break
            found.add(word)
            rest -= answer.weights[word]
        return found

    def _weights(self, stem: str, key: Words) -> dict[str, float]:
        names = {_root(token) for token in _TOKEN.findall(stem)[1:] if token[0].isupper() or token[0].isdigit()}
        asked = _content(stem) - key or _content(stem) or words(stem)
        weights = {word: (NAME_WEIGHT if word in names else 1) / max(self._counts[word], 1) for word in asked}
        total = sum(weights.values())
        return {word: weight / total for word, weight in weights.items()}


def _last_name(key: str, others: Sequence[str]) -> str:
    parts = key.split()
    if len(parts) < 2 or not (parts[0].istitle() and parts[-1][0].isupper() and parts[-1].isalpha()):
        return ""
    last = _root(parts[-1])
    return "" if any(last in words(other) for other in others) else last
