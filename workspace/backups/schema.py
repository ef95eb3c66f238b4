"""The database's tables as its migrations describe them, which may be older than today's models."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

Migrations = list[tuple[str, str]]


def applied() -> Migrations:
    return sorted(MigrationExecutor(connection).loader.applied_migrations)


def unknown(migrations: Migrations) -> Migrations:
    """Those of a later release."""
    known = _all()
    return [migration for migration in migrations if migration not in known]


def _all() -> Migrations:
    return sorted(MigrationExecutor(connection).loader.graph.nodes)


def is_outdated() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def tables(migrations: Migrations) -> list[type[Model]]:
    state = MigrationExecutor(connection).loader.project_state(migrations)
    return list(state.apps.get_models(include_auto_created=True))


def rebuild(migrations: Migrations, *, was_interrupted: bool = False) -> None:
    """Replace our tables with empty ones, as they were after these migrations. Any other table is left alone."""
    # A migration that was interrupted may have made its tables without being recorded.
    states = [applied(), migrations, _all()] if was_interrupted else [applied()]
    ours = {table._meta.db_table for state in states for table in tables(state)} | {"django_migrations"}
    with connection.schema_editor() as editor:
        for name in ours & set(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
    executor = MigrationExecutor(connection)
    order = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(migrations, [step for step in order if (step[0].app_label, step[0].name) in migrations])
