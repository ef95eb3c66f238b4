"""Rich text, and the quiz formats that questions come in and go out in."""
