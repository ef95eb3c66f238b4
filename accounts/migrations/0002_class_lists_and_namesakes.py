from django.db import migrations, models

import accounts.models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="course",
            name="admits_anyone",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="course",
            name="has_class_list",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="membership",
            name="has_namesake",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="user",
            name="plain_name",
            field=accounts.models.PlainNameField(db_index=True, default="", editable=False),
        ),
    ]
