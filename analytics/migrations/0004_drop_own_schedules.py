from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("analytics", "0003_keep_what_is_due")]

    operations = [
        migrations.RemoveField("analysis", "is_stale"),
        migrations.RemoveField("predictor", "calibration"),
        migrations.RemoveField("predictor", "owes_calibration"),
    ]
