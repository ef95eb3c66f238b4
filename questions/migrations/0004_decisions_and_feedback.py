from typing import Any

from django.db import migrations

DEEDS = {"approved": "approved {}", "rejected": "rejected {}", "draft": "returned {} to draft"}


def decisions_as_changes(apps: Any, schema_editor: Any) -> None:
    """What could be undone before still can."""
    decisions, changes, questions = (apps.get_model("questions", name) for name in ("Decision", "Change", "Question"))
    for decision in decisions.objects.select_related("by", "version").order_by("pk").iterator(100):
        known = {"course_id": decision.by.course_id, "by": decision.by, "decision": decision}
        if version := decision.version:
            before = {"number": version.number - 1, "is_frozen": True}
            changes.objects.create(
                question_id=version.question_id, part="text", what="edited {}", before=before, **known
            )
        for status, reason, ids in decision.before:
            known |= {"what": DEEDS[decision.status], "before": {"status": status, "reason": reason, "is_frozen": True}}
            for start in range(0, len(ids), 500):
                standing = questions.objects.filter(pk__in=ids[start : start + 500], status=decision.status)
                changes.objects.bulk_create(changes(question=question, part="status", **known) for question in standing)


def drop_outlived_feedback(apps: Any, schema_editor: Any) -> None:
    """Feedback came only from imports, so it was written for the first version's key. That version keeps it."""
    versions = apps.get_model("questions", "Version").objects
    for version in versions.filter(number__gt=1).only("question", "options", "key").iterator():
        if any("feedback" in option for option in version.options):
            first = versions.filter(question=version.question_id).earliest("number")
            if first.key != version.key:
                version.options = [{"id": option["id"], "text": option["text"]} for option in version.options]
                version.save(update_fields=["options"])


class Migration(migrations.Migration):
    dependencies = [("questions", "0003_changes")]

    operations = [
        migrations.RunPython(decisions_as_changes, migrations.RunPython.noop),
        migrations.RunPython(drop_outlived_feedback, migrations.RunPython.noop),
    ]
