"""An author's pages of marks: the class's, one learner's, and re-marking a question."""
