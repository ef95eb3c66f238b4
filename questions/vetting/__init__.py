"""Deciding on questions: in the queue, on a question's page and in the bank's list."""
