"""What a visitor is told when a request fails on our side."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from config import disk

OUR_FAULT = "What you had saved is safe. Try again; if it happens again, the server’s log has the details."


def server_error(request: HttpRequest) -> HttpResponse:
    """Rendered without the request, since the database may be what failed."""
    is_full = disk.is_to_blame(sys.exception())
    advice, status = (disk.IS_FULL, 507) if is_full else (OUR_FAULT, 500)
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": advice}, status=status)
    return HttpResponse(render_to_string("500.html", {"advice": advice, "disk_is_full": is_full}), status=status)
