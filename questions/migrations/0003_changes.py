import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_fill_class_lists_and_namesakes"),
        ("questions", "0002_ruled_out_by_wording"),
    ]

    operations = [
        migrations.AddField(
            model_name="remark",
            name="is_interim",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="invitations",
            field=models.ManyToManyField(related_name="rounds", to="accounts.invitation"),
        ),
        migrations.AddField(
            model_name="upload",
            name="preview",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="version",
            name="passed_on",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="question",
            name="reject_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("wrong", "Wrong or ambiguous"),
                    ("wording", "Badly worded"),
                    ("obvious", "The answer is obvious"),
                    ("off_topic", "Not worth asking"),
                    ("repeat", "Repeats another"),
                    ("other", "Another reason"),
                    ("by_wording", "Set aside by “What to ask” or the wording"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "part",
                    models.CharField(
                        choices=[
                            ("text", "Text"),
                            ("status", "Status"),
                            ("concept", "Concept"),
                            ("tags", "Tags"),
                            ("doubts", "Doubts"),
                        ],
                        max_length=10,
                    ),
                ),
                ("what", models.TextField()),
                ("before", models.JSONField(default=dict)),
                ("is_undone", models.BooleanField(default=False)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.membership",
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="question_changes",
                        to="accounts.course",
                    ),
                ),
                (
                    "decision",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="changes",
                        to="questions.decision",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="questions.question"
                    ),
                ),
            ],
        ),
    ]
