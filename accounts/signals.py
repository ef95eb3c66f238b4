from django.dispatch import Signal

# Sent within the transaction, with a course's `invitation`, before it is deleted, and the `member` whom it admitted.
invitation_accepted = Signal()
