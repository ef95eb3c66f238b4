import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import assessments.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("questions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ReleasedDifficulty",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="released",
                        serialize=False,
                        to="questions.item",
                    ),
                ),
                ("predicted", models.FloatField()),
                ("predicted_sd", models.FloatField()),
                ("difficulty", models.FloatField()),
                ("holds_origin", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Slot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("is_pinned", models.BooleanField(default=False)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="slots", to="questions.version"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Marking",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("accepted", models.JSONField(help_text="The ids of the options that count as right.")),
                ("is_void", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.membership"
                    ),
                ),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_by",
                        to="assessments.marking",
                    ),
                ),
                (
                    "slot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="markings", to="assessments.slot"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Test",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=150)),
                ("join_code", models.CharField(default=assessments.models.new_join_code, max_length=8, unique=True)),
                ("minutes", models.PositiveIntegerField(default=40)),
                ("opens_at", models.DateTimeField(blank=True, null=True)),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                ("retimed_at", models.DateTimeField(null=True)),
                ("attempts_allowed", models.PositiveSmallIntegerField(default=1)),
                (
                    "results",
                    models.CharField(
                        choices=[
                            ("after_close", "After the test has closed"),
                            ("at_once", "As soon as each learner finishes"),
                            ("never", "Never"),
                        ],
                        default="after_close",
                        max_length=12,
                    ),
                ),
                ("mark_right", models.FloatField(default=1)),
                ("mark_wrong", models.FloatField(default=0)),
                ("mark_skip", models.FloatField(default=0)),
                ("shuffles_questions", models.BooleanField(default=True)),
                ("shuffles_options", models.BooleanField(default=True)),
                ("offers_skip", models.BooleanField(default=True)),
                ("offers_invalid", models.BooleanField(default=True)),
                ("asks_closing_questions", models.BooleanField(default=True)),
                ("asks_consent", models.BooleanField(default=False)),
                ("valid_only", models.BooleanField(default=False)),
                ("uses_practice", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tests", to="accounts.course"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="slot",
            name="test",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="slots", to="assessments.test"
            ),
        ),
        migrations.CreateModel(
            name="Quota",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "level",
                    models.CharField(choices=[("low", "Low"), ("medium", "Medium"), ("high", "High")], max_length=6),
                ),
                ("count", models.PositiveSmallIntegerField()),
                (
                    "concept",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="questions.concept"
                    ),
                ),
                (
                    "test",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="quotas", to="assessments.test"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ExtraTime",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("minutes", models.PositiveIntegerField()),
                (
                    "learner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="accounts.membership",
                    ),
                ),
                (
                    "test",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="extra_times", to="assessments.test"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(default=1)),
                ("layout", models.JSONField()),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField()),
                ("closed_at", models.DateTimeField(null=True)),
                ("timed_out", models.BooleanField(default=False)),
                ("declines_research", models.BooleanField(default=False)),
                (
                    "self_rating",
                    models.CharField(
                        blank=True, choices=[("low", "Low"), ("medium", "Medium"), ("high", "High")], max_length=6
                    ),
                ),
                (
                    "grade",
                    models.FloatField(blank=True, help_text="The learner's course grade, from 0 to 10.", null=True),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempts", to="accounts.membership"
                    ),
                ),
                (
                    "test",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempts", to="assessments.test"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("order", models.JSONField()),
                ("is_mixed", models.BooleanField(default=False)),
                (
                    "level",
                    models.CharField(
                        blank=True, choices=[("low", "Low"), ("medium", "Medium"), ("high", "High")], max_length=6
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[("new", "New"), ("missed", "Missed"), ("revision", "Revision")], max_length=8
                    ),
                ),
                ("served_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("answered_at", models.DateTimeField(null=True)),
                ("option", models.PositiveSmallIntegerField(null=True)),
                ("seconds", models.FloatField(default=0)),
                ("is_first", models.BooleanField(default=False)),
                (
                    "concept",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="questions.concept",
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="turns", to="accounts.membership"
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="turns", to="questions.version"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Response",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        choices=[("option", "Option"), ("skip", "Skip"), ("invalid", "Invalid")],
                        max_length=8,
                    ),
                ),
                ("option", models.PositiveSmallIntegerField(null=True)),
                ("reason", models.CharField(blank=True, max_length=500)),
                ("is_flagged", models.BooleanField(default=False)),
                ("seconds", models.FloatField(default=0)),
                ("sequence", models.BigIntegerField(default=0)),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="responses",
                        to="assessments.attempt",
                    ),
                ),
                (
                    "slot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="responses", to="assessments.slot"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("attempt", "slot"), name="one_response_each")],
            },
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(condition=models.Q(("closed_at", None)), fields=["deadline"], name="open_attempts"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("test", "learner", "number"), name="numbered_attempts"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                condition=models.Q(("answered_at", None)), fields=("learner", "version"), name="one_open_turn_each"
            ),
        ),
    ]
