from django.apps.registry import Apps
from django.db import migrations

MOVED = {
    "analytics.learning.requests.calibrate": "analytics.difficulty.requests.calibrate",
    "analytics.learning.requests.learn": "analytics.difficulty.requests.learn",
    "analytics.refreshing.refresh": "analytics.runs.refreshing.refresh",
    "analytics.studies.prepare": "analytics.studies.preset.prepare",
    "questions.generating.generate": "questions.authoring.generating.generate",
    "questions.importing.import_questions": "questions.exchange.importing.import_questions",
    "questions.topping_up.top_up": "questions.authoring.shortages.top_up",
    "questions.upkeep.check": "questions.authoring.checking.check",
    "questions.upkeep.reword": "questions.authoring.rewording.reword",
}


def follow_the_moves(apps: Apps, schema_editor: object) -> None:
    for old, new in MOVED.items():
        apps.get_model("jobs", "Job").objects.filter(function=old).update(function=new)


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]
    operations = [migrations.RunPython(follow_the_moves, migrations.RunPython.noop)]
