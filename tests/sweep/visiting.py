"""Requests to a furnished course, each of which is undone afterwards."""

import io
import re
import zipfile
from functools import cached_property
from html import unescape
from http.cookies import SimpleCookie
from string import Template
from urllib.parse import parse_qsl, quote, urljoin

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client

from accounts import tokens
from tests.factories import client_of
from tests.sweep.routes import ROUTES, Route

# Noting a session or a token's use changes nothing in a course.
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!django_session|accounts_token)')


class Reply:
    def __init__(self, response, queries):
        self.status, self.headers, self.content = response.status_code, response.headers, response.getvalue()
        self.templates = [template.name for template in response.templates]
        self.queries = queries
        self.writes = [query for query in queries if WRITE.match(query)]

    @property
    def is_html(self):
        return self.headers.get("Content-Type", "").startswith("text/html")

    @cached_property
    def text(self):
        """All that could be read in it: its headers too, and the files in a zip or a workbook."""
        parts = [self.content]
        if self.content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
                parts = [archive.read(name) for name in archive.namelist()]
        return "\n".join([*self.headers.values(), *(part.decode(errors="replace") for part in parts)])


class Site:
    def __init__(self, users, things):
        """`users` are by visitor. `things` fill in the $names of addresses/."""
        self.things, self.client, self.replies = things, Client(SERVER_NAME="localhost"), {}
        cookie = settings.SESSION_COOKIE_NAME
        self.sessions = {visitor: {cookie: client_of(user).cookies[cookie].value} for visitor, user in users.items()}
        self.tokens = {
            visitor: {"Authorization": f"Bearer {tokens.issue(user, things['text'])}"}
            for visitor, user in users.items()
        }

    def address(self, route, **replaced):
        quoted = {name: quote(str(thing), safe="/:") for name, thing in (self.things | replaced).items()}
        return Template(route.address).substitute(quoted)

    def visit(self, visitor, route):
        """As `request`, but asked only once."""
        if (visitor, route) not in self.replies:
            self.replies[visitor, route] = self.request(visitor, route)
        return self.replies[visitor, route]

    def everything_for(self, visitor):
        """Each route with its reply, and the files of the tables that those pages offer."""
        linked = set()
        for route in ROUTES:
            reply = self.visit(visitor, route)
            yield route, reply
            if reply.is_html and "/results/course/" not in route.address and "/runs/" not in route.address:
                links = re.findall(r'href="([^"]*\btable=[^"]*)"', reply.text)
                linked.update(urljoin(self.address(route), unescape(link)) for link in links)
        for route in (Route("GET", address) for address in sorted(linked)):
            yield route, self.visit(visitor, route)

    def request(self, visitor, route, headers=None, **replaced):
        address, queries = self.address(route, **replaced), []
        if address.startswith("/api/"):
            headers = self.tokens.get(visitor)
        self.client.cookies = SimpleCookie(self.sessions.get(visitor))
        send = getattr(self.client, route.method.lower())

        def note(execute, query, *arguments):
            queries.append(query)
            return execute(query, *arguments)

        with transaction.atomic():
            with connection.execute_wrapper(note):
                reply = Reply(send(address, headers=headers, **self._body(route, self.things | replaced)), queries)
            transaction.set_rollback(True)
        return reply

    def _body(self, route, things):
        if route.method == "GET":
            return {}
        if route.body.startswith("{") or route.address.startswith("/api/"):
            return {"data": Template(route.body or "{}").substitute(things), "content_type": "application/json"}
        fields = {name: Template(value).substitute(things) for name, value in parse_qsl(route.body, True)}
        files = {
            name: SimpleUploadedFile(f"{things['text']}.csv", value[1:].encode())
            for name, value in fields.items()
            if value.startswith("@")
        }
        return {"data": fields | files}
