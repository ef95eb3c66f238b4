import pytest

from config.network import is_exposed
from workspace.server.addresses import Listener

OWN, OTHER = "192.0.2.1", "192.0.2.7"


@pytest.mark.parametrize(
    ("shared", "visit", "exposed"),
    [
        (True, {"REMOTE_ADDR": OTHER}, True),
        (True, {"REMOTE_ADDR": OTHER, "HTTP_HOST": "localhost"}, True),
        (True, {"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": OTHER}, True),
        (True, {"REMOTE_ADDR": OTHER, "secure": True}, False),
        (True, {"REMOTE_ADDR": "127.0.0.1"}, False),
        (True, {"REMOTE_ADDR": OWN}, False),
        (False, {"REMOTE_ADDR": OTHER}, True),
        (False, {"REMOTE_ADDR": OTHER, "HTTP_HOST": "localhost:8000"}, False),
    ],
)
def test_a_request_is_exposed_if_it_crossed_the_network_without_https(rf, settings, shared, visit, exposed):
    settings.SHARED, settings.OWN_ADDRESSES = shared, Listener(OWN, 8000).shared_addresses()
    assert is_exposed(rf.get("/", **visit)) == exposed


def test_only_a_server_on_loopback_has_no_shared_address():
    assert not Listener("127.0.0.1", 8000).shared_addresses()
    assert Listener("0.0.0.0", 8000).shared_addresses()
