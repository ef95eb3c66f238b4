"""Sentence encoders in ONNX, named by a folder or by a repository on the Hugging Face hub."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, Truncation

from analytics.prediction.examples import Progress, quietly
from analytics.prediction.regressors.boosting import THREADS
from config.errors import InputError

TOKENIZER, NETWORK = "tokenizer.json", "onnx/model.onnx"
MOST_TOKENS = 256
TOKENS_AT_ONCE = 1024
# Half precision everywhere, so that a stored embedding is the same as a fresh one.
PRECISION = np.dtype("<f2")


class Encoder:
    def __init__(self, name: str, tokenizer: Path, network: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        self.name, self.files = name, (tokenizer, network)
        self._remembered: dict[str, np.ndarray] = {}
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = THREADS, 4
        self._session = onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self(["A network that is not a sentence encoder fails here, and not in the middle of the work."])

    @cached_property
    def digest(self) -> str:
        """Of its files, so that embeddings follow the encoder itself and not what it is called."""
        digest = hashlib.sha256()
        for path in self.files:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def __call__(self, texts: list[str], progress: Progress = quietly) -> np.ndarray:
        """A unit vector for each text: the mean over its tokens."""
        encodings = self._tokenizer.encode_batch(texts, padding=None, truncation=Truncation(MOST_TOKENS))
        tokens = [encoding.ids or [0] for encoding in encodings]
        lengths = np.array(list(map(len, tokens)))
        vectors: dict[int, np.ndarray] = {}
        # Texts of one length go together. That needs no padding, which would be most of the work.
        for length in np.unique(lengths):
            rows = np.flatnonzero(lengths == length)
            for batch in np.array_split(rows, -(-len(rows) * length // TOKENS_AT_ONCE)):
                progress("Reading the questions’ meaning", len(vectors) / len(texts))
                vectors.update(zip(batch, self._encode(np.array([tokens[row] for row in batch])), strict=True))
        return np.array([vectors[row] for row in range(len(texts))], dtype=PRECISION)

    def once(self, texts: list[str], progress: Progress = quietly) -> np.ndarray:
        """The same, but remembering every text, for work that has no database to keep them in."""
        if new := [text for text in texts if text not in self._remembered]:
            self._remembered.update(zip(new, self(new, progress), strict=True))
        return np.array([self._remembered[text] for text in texts])

    def _encode(self, tokens: np.ndarray) -> np.ndarray:
        known = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
        output = self._session.run(None, {node.name: known[node.name] for node in self._session.get_inputs()})[0]
        pooled = output.mean(axis=1) if output.ndim == 3 else output
        return pooled / np.maximum(np.linalg.norm(pooled, axis=1, keepdims=True), 1e-9)


def open_encoders(names: Sequence[str], progress: Progress = quietly) -> tuple[list[Encoder], dict[str, str]]:
    """Those that can be had, and for each name why it cannot ("" if it can)."""
    encoders, faults = [], dict.fromkeys(names, "")
    for name in faults:
        try:
            encoders.append(open_encoder(name, progress))
        except InputError as error:
            faults[name] = str(error)
    return encoders, faults


def open_encoder(name: str, progress: Progress = quietly) -> Encoder:
    if not find_spec("onnxruntime"):
        raise InputError("It needs onnxruntime, which on an Intel Mac or macOS 13 needs Python 3.13 or earlier.")
    folder = Path(name).expanduser()
    files = _in_folder(folder) if folder.is_dir() else _from_hub(name, progress)
    try:
        return Encoder(name, *files)
    except Exception as error:  # Neither library's errors have a narrower base.
        raise InputError(f"Its files are not those of a sentence encoder ({str(error)[:200]}).") from error


def _in_folder(folder: Path) -> tuple[Path, Path]:
    networks = [path for path in (folder / NETWORK, folder / "model.onnx") if path.is_file()]
    if not networks or not (folder / TOKENIZER).is_file():
        raise InputError(f"The folder must hold {TOKENIZER}, and model.onnx or {NETWORK}.")
    return folder / TOKENIZER, networks[0]


def _from_hub(name: str, progress: Progress) -> tuple[Path, Path]:
    from httpx2 import HTTPError
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    from analytics.prediction.encoders.downloading import fetch

    try:
        return fetch(name, TOKENIZER, progress), fetch(name, NETWORK, progress)
    except HFValidationError as error:
        raise InputError("There is no such folder.") from error
    except HfHubHTTPError as error:
        answer = f"the hub did not give its {TOKENIZER} and {NETWORK} (status {error.response.status_code})"
        raise InputError(f"There is no such folder, and {answer}.") from error
    except (HTTPError, OSError) as error:
        raise InputError(f"It could not be downloaded: this machine may be offline ({str(error)[:200]}).") from error
