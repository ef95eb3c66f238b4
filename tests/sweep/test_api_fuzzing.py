"""schemathesis against the API, in this process. SWEEP_EXAMPLES=200 makes it a longer search."""

import json
import os
from string import Template

import pytest
import schemathesis
from django.core import signals
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from django.urls import resolve
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.sweep.routes import ROUTES

pytestmark = pytest.mark.django_db

EXAMPLES = int(os.environ.get("SWEEP_EXAMPLES", 4))


@pytest.fixture
def schema():
    """As with Django's test client, a request must not close the connection that holds the test's transaction."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    loaded = schemathesis.openapi.from_wsgi("/api/schema/?format=json", get_wsgi_application())
    # Otherwise a quarter of the cases would go on leaving out the token.
    loaded.config.generation.update(with_security_parameters=False)
    yield loaded
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def fuzz(site, operation, route):
    """The address has real ids, and so has the body in every other case. Returns the statuses that it met."""
    arguments = resolve(site.address(route).partition("?")[0]).kwargs
    ids = {"id" if name == "pk" else name: int(value) for name, value in arguments.items()}
    sample = json.loads(Template(route.body or "{}").substitute(site.things))
    sample_ids = {name: value for name, value in sample.items() if name not in ("title", "stem", "name", "minutes")}
    cases = st.one_of(operation.as_strategy(mode, path_parameters=ids) for mode in schemathesis.GenerationMode)
    statuses = []

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(cases)
    def call(case):
        case.path_parameters = ids
        if isinstance(case.body, dict) and len(statuses) % 2 == 0:
            case.body = case.body | sample_ids
        with transaction.atomic():
            response = case.call(headers=site.tokens[route.usual_visitor])
            transaction.set_rollback(True)
        statuses.append(response.status_code)
        assert response.status_code < 500, (operation.label, case.query, case.body)

    call()
    return statuses


def test_no_request_ends_in_a_server_error(site, schema):
    routes = {}
    for route in ROUTES:
        if route.address.startswith("/api/courses/"):
            operation = schema.find_operation_by_path(route.method, site.address(route).partition("?")[0])
            routes.setdefault(operation.label, (operation, route))
    statuses = [status for operation, route in routes.values() for status in fuzz(site, operation, route)]

    print(len(routes), "operations:", {status: statuses.count(status) for status in sorted(set(statuses))})
    assert len(routes) == len(list(schema.get_all_operations()))
    assert sum(status < 300 for status in statuses) > len(statuses) / 4
