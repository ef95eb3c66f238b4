from django.dispatch import Signal

# Sent on commit, with the new `version`.
question_edited = Signal()
