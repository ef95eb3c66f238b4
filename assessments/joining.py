import re

from assessments.models import Test


def find_test(code: str) -> Test | None:
    """However the code was typed: in either case, and with spaces or a hyphen."""
    return Test.objects.select_related("course").filter(join_code=re.sub(r"[^A-Z0-9]", "", code.upper())).first()


def is_joinable(test: Test) -> bool:
    return test.state in ("open", "scheduled")
