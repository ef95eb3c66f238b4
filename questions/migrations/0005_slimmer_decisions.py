from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("questions", "0004_decisions_and_feedback")]

    operations = [
        migrations.RemoveField(model_name="decision", name="before"),
        migrations.RemoveField(model_name="decision", name="status"),
    ]
