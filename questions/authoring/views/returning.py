from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

LONGEST_WAY_BACK = 500


def way_back(request: HttpRequest) -> str:
    """The page that the author came from to mend something, if it is one of ours."""
    path = request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours and path.isprintable() and len(path) <= LONGEST_WAY_BACK else ""
