from functools import partial
from typing import Any

from django.apps import AppConfig, apps
from django.db import models, transaction
from django.db.models.signals import post_delete


class WorkspaceConfig(AppConfig):
    name = "workspace"

    def ready(self) -> None:
        for model in filter(file_fields, apps.get_models()):
            post_delete.connect(delete_files, sender=model)


def file_fields(model: type[models.Model]) -> list[str]:
    return [field.name for field in model._meta.fields if isinstance(field, models.FileField)]


def delete_files(instance: models.Model, **_: Any) -> None:
    """A stored file goes with its row, in every app."""
    for name in file_fields(type(instance)):
        transaction.on_commit(partial(getattr(instance, name).delete, save=False), robust=True)
