"""Between the connections and Django's few threads, which must never wait for the network.

A request is received whole before a thread is given it, and its response is sent after the thread has moved on. So a
device that drops off the Wi-Fi in the middle of either holds up no one.
"""

import asyncio
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from granian.rsgi import RSGIProtocolClosed, RSGIReadError

MEGABYTE = 2**20
# A body beyond this goes to a temporary file.
IN_MEMORY = MEGABYTE
# The largest upload, an ontology, with room to spare for its own clearer refusal.
MOST_MEGABYTES = 1100
PATIENCE_SECONDS = 60

Headers = list[tuple[str, str]]
Application = Callable[[dict[str, Any], Callable[..., Any]], Iterable[bytes]]


class RefusalError(Exception):
    """Its arguments are the status and the message."""


class Gateway:
    """Serves a WSGI application through granian's asynchronous interface, RSGI."""

    def __init__(self, application: Application, threads_for: Callable[[str], Executor]) -> None:
        self.application, self.threads_for = application, threads_for

    async def __rsgi__(self, scope: Any, protocol: Any) -> None:
        with SpooledTemporaryFile(IN_MEMORY) as body, SpooledTemporaryFile(IN_MEMORY) as content:
            try:
                environ = _environ(scope)
                await _receive(protocol, environ, body)
                threads = self.threads_for(environ["PATH_INFO"])
                status, headers = await asyncio.wrap_future(threads.submit(self._respond, environ, content))
                await _send(protocol, status, headers, content)
            except RefusalError as refusal:
                status, message = refusal.args
                protocol.write_str(status, [("content-type", "text/plain"), ("connection", "close")], message)
            except (RSGIProtocolClosed, RSGIReadError):
                pass  # The visitor has gone.

    def _respond(self, environ: dict[str, Any], content: IO[bytes]) -> tuple[int, Headers]:
        started: list[Any] = []
        response = self.application(environ, lambda status, headers: started.extend([int(status[:3]), headers]))
        try:
            for chunk in response:
                content.write(chunk)
        finally:
            if hasattr(response, "close"):
                response.close()
        status, headers = started
        return status, headers


def _environ(scope: Any) -> dict[str, Any]:
    host, _, port = scope.server.rpartition(":")
    environ = {
        "REQUEST_METHOD": scope.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string,
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": host,
        "SERVER_PORT": port,
        "SERVER_PROTOCOL": f"HTTP/{scope.http_version}",
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope.headers.items():
        # In WSGI, a visitor's X_Forwarded_For could not be told from the proxy's X-Forwarded-For.
        if "_" not in name:
            key = name.upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            environ[key] = f"{environ[key]}{';' if name == 'cookie' else ','} {value}" if key in environ else value
    if scope.authority:
        environ.setdefault("HTTP_HOST", scope.authority)
    return environ


async def _receive(protocol: Any, environ: dict[str, Any], body: IO[bytes]) -> None:
    """Django reads only as many bytes as CONTENT_LENGTH says, and a chunked request comes without one."""
    size = int(environ.get("CONTENT_LENGTH", 0))
    is_whole = not size and "HTTP_TRANSFER_ENCODING" not in environ and environ["SERVER_PROTOCOL"] != "HTTP/2"
    reader = None if is_whole else protocol.reader()
    try:
        while reader and not is_whole:
            if max(size, body.tell()) > MOST_MEGABYTES * MEGABYTE:
                raise RefusalError(413, f"The request is larger than {MOST_MEGABYTES:,} MB, which is the limit.")
            async with asyncio.timeout(PATIENCE_SECONDS):
                chunk, is_whole = await reader.read()
            body.write(chunk)
            is_whole |= 0 < size == body.tell()
    except TimeoutError:
        raise RefusalError(408, "The rest of the request did not arrive. Nothing was changed.") from None
    except OSError:
        raise RefusalError(507, "The server's disk is full. Nothing was changed.") from None
    environ["CONTENT_LENGTH"], environ["wsgi.input"] = str(body.tell()), body
    body.seek(0)


async def _send(protocol: Any, status: int, headers: Headers, content: IO[bytes]) -> None:
    size = content.tell()
    content.seek(0)
    if size <= IN_MEMORY:
        protocol.write_bytes(status, headers, content.read())
    else:
        writer = protocol.writer(status, headers)
        while chunk := content.read(IN_MEMORY):
            await writer.write_bytes(chunk)
