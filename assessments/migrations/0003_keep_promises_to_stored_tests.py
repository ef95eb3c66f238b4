from datetime import timedelta
from typing import Any

from django.db import migrations


def keep_asking_for_grades(apps: Any, schema_editor: Any) -> None:
    """A class that has begun is asked alike. Elsewhere the author never chose to ask."""
    tests = apps.get_model("assessments", "Test").objects
    tests.filter(asks_closing_questions=True, attempts__isnull=False).update(asks_grade=True)


def let_extra_time_start_late(apps: Any, schema_editor: Any) -> None:
    extra_times = apps.get_model("assessments", "ExtraTime").objects
    for_all = dict(extra_times.filter(learner=None).values_list("test", "minutes"))
    for extra in extra_times.exclude(test__closes_at=None).select_related("test"):
        minutes = extra.minutes + (for_all.get(extra.test_id, 0) if extra.learner_id else 0)
        extra.start_by = extra.test.closes_at + timedelta(minutes=minutes)
        extra.save(update_fields=["start_by"])


class Migration(migrations.Migration):
    dependencies = [("assessments", "0002_late_answers_and_second_chances")]

    operations = [
        migrations.RunPython(keep_asking_for_grades, migrations.RunPython.noop),
        migrations.RunPython(let_extra_time_start_late, migrations.RunPython.noop),
    ]
