import re
from datetime import timedelta

from django.utils import timezone

from accounts.models import Course
from assessments.models import Test

# In one hour. It is counted by course and not by address, because a whole campus may share one.
MOST_NEWCOMERS = 5000


def find_test(code: str) -> Test | None:
    """However the code was typed: in either case, and with spaces or a hyphen."""
    return Test.objects.select_related("course").filter(join_code=re.sub(r"[^A-Z0-9]", "", code.upper())).first()


def is_joinable(test: Test) -> bool:
    return test.state in ("open", "scheduled") and not test.course.archived_at


def is_flooded(course: Course) -> bool:
    """Whether more people have just joined than any class holds. Unused accounts from a class list do not count."""
    newcomers = course.members.filter(joined_at__gt=timezone.now() - timedelta(hours=1), user__last_login__isnull=False)
    return newcomers.count() >= MOST_NEWCOMERS
