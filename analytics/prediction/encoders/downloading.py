"""Fetching an encoder's files from the Hugging Face hub, into its usual cache."""

import io
import threading
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache
from tqdm import tqdm

from analytics.prediction.examples import Progress
from config.encoders import on_the_hub

# The hub's client keeps trying for minutes, so one quick question first finds out whether anyone is there.
PROBE_SECONDS = 3
REPORT_SECONDS = 0.3


def fetch(name: str, file: str, progress: Progress) -> Path:
    """A file that has been fetched once is used as it is, without the network."""
    repository, revision = on_the_hub(name)
    if isinstance(cached := try_to_load_from_cache(repository, file, revision=revision), str):
        return Path(cached)
    size = get_hf_file_metadata(hf_hub_url(repository, file, revision=revision), timeout=PROBE_SECONDS).size or 1
    bars: list[tqdm] = []
    outcome: Future[Any] = Future()

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})
            bars.append(self)

    def download() -> None:
        try:
            outcome.set_result(hf_hub_download(repository, file, revision=revision, tqdm_class=Bar))
        except Exception as error:
            outcome.set_exception(error)

    # On a thread, because the client reports from threads of its own, where `progress` could not stop the work.
    threading.Thread(target=download, daemon=True).start()
    while True:
        received = max((bar.n for bar in bars), default=0)
        progress(f"Downloading the encoder {repository} ({file}, {size / 1e6:.1f} MB)", min(received / size, 1))
        if wait([outcome], REPORT_SECONDS).done:
            return Path(outcome.result())
