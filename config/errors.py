class InputError(Exception):
    """A fault in what the user gave. The message names the place and the cause, and is shown as it is."""


class ConflictError(InputError):
    """Someone else has changed it since the user looked."""
