from collections import Counter
from typing import Any

from django.db import migrations

from accounts.names import plain


def fill(apps: Any, schema_editor: Any) -> None:
    user, course, membership = (apps.get_model("accounts", name) for name in ("User", "Course", "Membership"))
    users = [user(pk=pk, plain_name=plain(name)) for pk, name in user.objects.values_list("pk", "name")]
    user.objects.bulk_update(users, ["plain_name"], batch_size=250)

    bearers = Counter(membership.objects.exclude(user=None).values_list("course", "user__plain_name"))
    for (course_id, name), count in bearers.items():
        if count > 1:
            membership.objects.filter(course=course_id, user__plain_name=name).update(has_namesake=True)

    # Until now, the log was the only trace of a class list.
    course.objects.filter(audit_log__action__startswith="Enrolled learners from a class list").update(
        has_class_list=True
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_class_lists_and_namesakes")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
