from django.dispatch import Signal

# Sent on commit, with `version`.
version_ready = Signal()
