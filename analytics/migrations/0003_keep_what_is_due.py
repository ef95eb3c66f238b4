from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def keep_what_is_due(apps: Apps, schema_editor: object) -> None:
    now, predictors = timezone.now(), apps.get_model("analytics", "Predictor").objects
    apps.get_model("analytics", "Analysis").objects.filter(is_stale=True).update(due_at=now)
    for predictor in predictors.all():
        apps.get_model("analytics", "Calibration").objects.create(
            course_id=predictor.course_id,
            job_id=predictor.calibration_id,
            due_at=now if predictor.owes_calibration else None,
            rests_until=predictor.rests_until,
        )
    predictors.update(rests_until=None)


class Migration(migrations.Migration):
    """By itself, because PostgreSQL cannot alter a table in the transaction that changed its rows."""

    dependencies = [("analytics", "0002_recurring")]
    operations = [migrations.RunPython(keep_what_is_due)]
