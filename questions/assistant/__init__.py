"""A language model proposes, and Ontoquiz checks. docs/assistant.md says what is asked, and what is done with it."""
