from django.dispatch import Signal

# Sent on commit, with `test_id`, whenever a test's results change: attempts closed, a learner answered
# the closing questions, or a question was re-marked.
results_changed = Signal()

# Sent on commit, with `course_id`, when a learner answers a practice question for the first time.
practised = Signal()
