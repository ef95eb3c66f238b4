from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0003_files")]
    operations = [migrations.AddField("job", "is_cancellable", models.BooleanField(default=True))]
