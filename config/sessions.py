"""Django's database sessions, read without building a query: every page reads one, and a class arrives at once."""

from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from config.rows import fetch

QUERY = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = fetch(QUERY, self.session_key, connection.ops.adapt_datetimefield_value(timezone.now()))
        # Django's own forgets a key that it does not find.
        return self.decode(found[0][0]) if found else super().load()
