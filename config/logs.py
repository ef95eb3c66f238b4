import logging


class WithoutAddresses(logging.Filter):
    """An address may hold a one-time link's token, so a failed request is logged by its route."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if request is not None and record.name == "django.request":
            route = request.resolver_match.route if request.resolver_match else "an unknown route"
            record.msg, record.args = (
                "%s /%s failed with %s",
                (request.method, route, getattr(record, "status_code", "")),
            )
        return True
