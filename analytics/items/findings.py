"""The kinds of fault that an item analysis finds, the gravest first. Pages import this, so it does not load NumPy."""

from typing import NamedTuple


class Verdict(NamedTuple):
    headline: str
    detail: str
    tone: str = ""  # "success", "warning", "danger", or none while there is no verdict


class Kind(NamedTuple):
    title: str
    of_one: str
    of_many: str
    advice: str
    remedy: str  # "remark" or "edit"
    tone: str

    def headline(self, count: int) -> str:
        return f"1 question {self.of_one}" if count == 1 else f"{count:,} questions {self.of_many}"


KINDS = {
    "suspect_key": Kind(
        "Probably the wrong key",
        "may have the wrong key",
        "may have the wrong key",
        "Check the key. If it is wrong, re-mark the question and correct it in the bank.",
        "remark",
        "danger",
    ),
    "many_reports": Kind(
        "Often reported as invalid",
        "was often reported as invalid",
        "were often reported as invalid",
        "Read the reasons that learners gave. If they are right, void the question for everyone.",
        "remark",
        "danger",
    ),
    "dif": Kind(
        "Favours a group",
        "is harder for one group at equal ability",
        "are harder for one group at equal ability",
        "Look for wording or background knowledge that one group has and the test is not about.",
        "edit",
        "warning",
    ),
    "no_discrimination": Kind(
        "No discrimination",
        "does not tell strong learners from weak",
        "do not tell strong learners from weak",
        "Look for an unclear stem, a second defensible option, or a subject that the rest of the test is not about.",
        "edit",
        "warning",
    ),
    "too_hard": Kind(
        "Too hard",
        "is too hard for these learners",
        "are too hard for these learners",
        "Check that the subject was taught, and that no distractor is a trap.",
        "edit",
        "",
    ),
    "too_easy": Kind(
        "Too easy",
        "is too easy for these learners",
        "are too easy for these learners",
        "Keep it as a warm-up, or give it closer distractors.",
        "edit",
        "",
    ),
    "unused_distractor": Kind(
        "A distractor that nobody picks",
        "has a distractor that almost nobody picks",
        "have a distractor that almost nobody picks",
        "Replace the distractor with a more tempting one.",
        "edit",
        "",
    ),
}
