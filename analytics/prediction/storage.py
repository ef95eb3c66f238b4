"""A model as a NumPy archive of plain arrays, one of which is JSON. Opening one never runs code."""

import io
import json
import zipfile
import zlib
from typing import Any

import numpy as np

from analytics.prediction.features import Scaling
from analytics.prediction.model import Model
from analytics.prediction.regressors.boosting import Trees
from analytics.prediction.regressors.ridge import Ridge
from analytics.prediction.validation import Fitted

# Raise it whenever the features change. A model in another format is not converted, but trained again.
FORMAT = 1


def to_bytes(model: Model, provenance: dict[str, Any]) -> bytes:
    """`provenance` is the caller's own JSON about what the model was made from."""
    arrays = {f"scaling:{name}": constants for name, constants in model.scaling.constants.items()}
    intercepts = {}
    for name, member in model.members.items():
        if isinstance(member, Ridge):
            intercepts[name] = member.intercept
            arrays |= {f"{name}:{block}": weights for block, weights in member.weights.items()}
        elif isinstance(member, Trees):
            arrays[name] = np.frombuffer(member.to_bytes(), np.uint8)
    about = {"report": model.report, "concepts": model.concepts, "intercepts": intercepts, "provenance": provenance}
    arrays["about"] = np.frombuffer(json.dumps({"format": FORMAT, **about}).encode(), np.uint8)
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, fingerprints=model.fingerprints, **arrays)
    return file.getvalue()


def from_bytes(data: bytes) -> tuple[Model, dict[str, Any]] | None:
    """The model and its provenance. None if it is damaged, in another format, or needs an extra that has gone."""
    try:
        arrays = dict(np.load(io.BytesIO(data), allow_pickle=False))
        about = json.loads(arrays["about"].tobytes())
        if about["format"] != FORMAT:
            return None
        members = {name: _member(name, arrays, about["intercepts"]) for name in about["report"]["chosen"]}
    except (ImportError, EOFError, ValueError, zipfile.BadZipFile, zlib.error):
        return None
    scaling = Scaling(_under("scaling", arrays))
    return Model(scaling, members, about["report"], arrays["fingerprints"], about["concepts"]), about["provenance"]


def _member(name: str, arrays: dict[str, np.ndarray], intercepts: dict[str, float]) -> Fitted:
    if name in intercepts:
        return Ridge(intercepts[name], _under(name, arrays))
    return Trees.from_bytes(arrays[name].tobytes())


def _under(owner: str, arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {name.partition(":")[2]: array for name, array in arrays.items() if name.startswith(f"{owner}:")}
