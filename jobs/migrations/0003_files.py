from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_moved_functions"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="file",
            field=models.FileField(blank=True, upload_to="downloads"),
        ),
        migrations.AddField(
            model_name="job",
            name="file_name",
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(("file", ""), _negated=True), fields=["seen_at"], name="jobs_with_files"
            ),
        ),
    ]
