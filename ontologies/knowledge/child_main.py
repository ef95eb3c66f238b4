"""The program that `child` starts: a request comes in on standard input, and the result goes to standard output."""

import gc
import io
import json
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from config.errors import InputError

from .loading import Options, collector_paused, read_and_reason
from .storage import open_index, save


def _serve() -> None:
    request = json.load(sys.stdin.buffer)
    threading.Thread(target=_end_with, args=[request["parent"]], daemon=True).start()
    try:
        sys.stdout.buffer.write(_result(request))
    except InputError as error:
        _tell(refusal=str(error))
    except MemoryError:
        _tell(refusal="This machine has too little memory to read a source of this size.")


def _result(request: dict[str, Any]) -> bytes:
    paths, options = list(map(Path, request["paths"])), Options(**request["options"])
    if request["result"] == "preview":
        from .reading import read_tables
        from .tabular import preview

        _tell(step="Looking for tables")
        sheets = read_tables(paths, options.mapping)
        return json.dumps(preview(sheets, options.mapping) if sheets else []).encode()
    record = io.BytesIO()
    earlier = open_index(io.BytesIO(Path(request["earlier"]).read_bytes())) if request["earlier"] else None
    stated, inferred = read_and_reason(paths, options, lambda done, step: _tell(done=done, step=step), earlier)
    _tell(done=0.9, step="Storing the result")
    save(stated, inferred, record, request["compress"])
    return record.getvalue()


def _end_with(parent_id: int) -> None:
    """With its parent gone, nothing would hold this process to the limits."""
    time.sleep(2)  # most files are done by then, and need not pay for these imports
    import psutil

    from .child import end

    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(parent_id)
        while parent.is_running():
            time.sleep(1)
    end(psutil.Process())


def _tell(**news: Any) -> None:
    print(json.dumps(news), file=sys.stderr, flush=True)


if __name__ == "__main__":
    with collector_paused():
        _serve()
        gc.freeze()  # The process is about to end, and need not walk its objects.
