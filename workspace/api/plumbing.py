"""How the API knows its callers, reads their JSON, pages its lists and reports their mistakes."""

import json
from typing import IO, Any

from django.conf import settings
from drf_spectacular.authentication import TokenScheme
from rest_framework import authentication, exceptions, pagination, parsers, views
from rest_framework.response import Response

from accounts.models import User
from accounts.tokens import owner_of
from config.errors import ConflictError, InputError


class PersonalToken(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := owner_of(key):
            return user, None
        raise exceptions.AuthenticationFailed("This token is unknown, or it has been revoked.")


class PersonalTokenScheme(TokenScheme):
    target_class = "workspace.api.plumbing.PersonalToken"
    priority = 1


class StorableJSON(parsers.JSONParser):
    """Refuses at the door what no database could store."""

    def parse(self, stream: IO[bytes], media_type: str | None = None, parser_context: Any = None) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if len(body := stream.read(limit + 1)) > limit:
            raise exceptions.ParseError(f"The JSON is longer than {limit:,} bytes, which is the limit.")
        try:
            data = json.loads(body)
            plain = json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        except RecursionError as error:
            raise exceptions.ParseError("The JSON is nested too deeply.") from error
        except ValueError as error:
            raise exceptions.ParseError(f"The JSON cannot be used: {error}") from error
        if b"\\u0000" in plain.replace(b"\\\\", b""):
            raise exceptions.ParseError("The JSON has a NUL character.")
        return data


class Pages(pagination.PageNumberPagination):
    page_size, max_page_size, page_size_query_param = 100, 1000, "page_size"


def report_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        return Response({"detail": str(error)}, status=409 if isinstance(error, ConflictError) else 400)
    return views.exception_handler(error, context)
