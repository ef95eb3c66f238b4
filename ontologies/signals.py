from django.dispatch import Signal

# Sent on commit, with `version`.
version_ready = Signal()

# Sent by the job that deletes a source, outside any transaction, with `ontology` and `run`. Whatever refers to its
# versions must let go of them.
source_deleting = Signal()
