"""Which sentence encoders to use. The web application and `ontoquiz predict` read the same setting."""

import os

DEFAULT = "Xenova/all-MiniLM-L6-v2"
NONE = "none"
# So that a change on the hub can neither alter predictions nor bring in other files.
PINNED = {DEFAULT: "751bff37182d3f1213fa05d7196b954e230abad9"}


def names() -> list[str]:
    """Folders, or repositories on the Hugging Face hub."""
    listed = (name.strip() for name in os.environ.get("ONTOQUIZ_ENCODERS", DEFAULT).split(","))
    return list(dict.fromkeys(name for name in listed if name and name.lower() != NONE))


def on_the_hub(name: str) -> tuple[str, str]:
    """The repository and the revision that `owner/name` or `owner/name@revision` stands for."""
    repository, _, revision = name.partition("@")
    return repository, revision or PINNED.get(repository, "main")
