"""Which sentence encoders to use. The web application and `ontoquiz predict` read the same setting."""

import os

DEFAULT = "Xenova/all-MiniLM-L6-v2"
NONE = "none"


def names() -> list[str]:
    """Folders, or repositories on the Hugging Face hub."""
    listed = (name.strip() for name in os.environ.get("ONTOQUIZ_ENCODERS", DEFAULT).split(","))
    return list(dict.fromkeys(name for name in listed if name and name.lower() != NONE))
