"""Whether what a visitor types can be read on its way."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LOOPBACK_ADDRESSES = ("127.0.0.1", "::1")
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def is_exposed(request: HttpRequest) -> bool:
    """Whether the request crossed a network without HTTPS. No author's or administrator's password is taken then."""
    if request.is_secure() or not settings.OWN_ADDRESSES:
        return False
    # In a container, the host's own browser arrives from another address, but asks for localhost.
    if not settings.SHARED and split_domain_port(request.get_host())[0] in LOOPBACK_NAMES:
        return False
    is_own = request.META.get("REMOTE_ADDR") in (*LOOPBACK_ADDRESSES, *settings.OWN_ADDRESSES)
    return not is_own or "X-Forwarded-For" in request.headers
