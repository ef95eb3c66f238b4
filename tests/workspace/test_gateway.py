"""Connections that misbehave as a bad network makes them, against a real server."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core import signing

from accounts import tokens
from assessments.delivery import attempts
from assessments.delivery.views.taking import SAVE_SALT
from tests.assessments.helpers import chosen
from tests.factories import make_member, make_test

LARGE_FILE = "plotly/plotly.min.js"


def begin(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(request.encode())
    return connection


def status_on(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status


def call(server, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request(method, path, body, {"Content-Type": "application/json", **headers})
    with connection.getresponse() as response:
        result = response.status, response.read()
    connection.close()
    return result


@pytest.mark.sqlite_only
def test_stalled_chunked_broken_and_oversized_requests(author, course, unstarted_server):
    attempt = attempts.start(make_test(course, shuffles_questions=False, shuffles_options=False), make_member(course))
    token, bearer = signing.dumps(attempt.pk, salt=SAVE_SALT), f"Bearer {tokens.issue(author.user, 'Test')}"

    def save(position):
        return json.dumps({"token": token, "changes": [{"position": position, "choice": 0, "sequence": 1}]})

    def post(path, framing):
        return f"POST {path} HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken={'a' * 32}\r\n{framing}\r\n\r\n"

    with unstarted_server as server, ExitStack() as stalled:
        form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99"
        for _ in range(250):
            stalled.enter_context(begin(server, post("/save/", "Content-Length: 99")))
            stalled.enter_context(begin(server, post("/sign-in/", form)))
        for _ in range(20):
            stalled.enter_context(begin(server, f"GET /static/{LARGE_FILE} HTTP/1.1\r\nHost: localhost\r\n\r\n"))
        assert call(server, "POST", "/save/", save(0))[0] == 200
        for name in (LARGE_FILE, "js/exam/page.js"):
            assert call(server, "GET", f"/static/{name}") == (200, Path(finders.find(name)).read_bytes())
        assert call(server, "GET", "/static/js/exam/../../../config/settings.py")[0] == 404

        in_chunks = iter([b'{"title": "', "Łódź".encode(), b'"' + b" " * 2**21, b"}"])
        path = f"/api/courses/{course.pk}/tests/{attempt.test_id}/"
        assert json.loads(call(server, "PATCH", path, in_chunks, Authorization=bearer)[1])["title"] == "Łódź"

        whole = save(1)
        for framing, part in [
            (f"Content-Length: {len(whole) + 5}", whole),
            ("Transfer-Encoding: chunked", f"{len(whole):x}\r\n{whole}\r\n"),
        ]:
            with begin(server, post("/save/", framing) + part) as cut_short:
                cut_short.shutdown(socket.SHUT_WR)
                assert b" 200 " not in cut_short.recv(100)

        with begin(server, post("/save/", f"Content-Length: {2**40}")) as oversized:
            assert status_on(oversized) == 413
        assert call(server, "GET", "/join/%C5%81%FF%25/")[0] == 404
        assert "Traceback" not in server.output
    assert chosen(attempt) == [1]
