"""What the tables do not say of a verb: whether its act is over once done, and whether its past form is active."""

from .lists import word_list

ONCE = word_list("verbs-done-once")
ONCE_AMONG_PEOPLE = word_list("verbs-done-once-by-people")
LASTING = word_list("verbs-lasting")
INTRANSITIVE = word_list("verbs-intransitive")
DONE_BY_PEOPLE = word_list("verbs-intransitive-of-people")
# People do these, but a thing has them done to it: a match "was played at" a ground.
DONE_TO_THINGS = {"serve": "is", "study": "is", "play": "was", "perform": "was", "fight": "was"}
