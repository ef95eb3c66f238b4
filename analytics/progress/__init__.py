"""How learners are getting on: reports for the learner, the coach and the author."""
