"""Reading by hand-written SQL, for the few queries that a whole class makes at the same moment.

Django takes several times as long to build a simple query as to run it, and builds it afresh every time.
"""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

M = TypeVar("M", bound=Model)


def fetch(query: str, *values: Any) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        try:
            cursor.execute(query, values)
        except OverflowError:
            return []  # An id too large for SQLite.
        return cursor.fetchall()


def first(model: type[M], where: str, *values: Any) -> M | None:
    """The first row that meets the condition, which may end in an ORDER BY."""
    database = connections[DEFAULT_DB_ALIAS]
    select, names, converters = _columns(model)
    for stored in fetch(f"{select} WHERE {where} LIMIT 1", *values):
        row = list(stored)
        for position, convert, column in converters:
            row[position] = convert(row[position], column, database)
        return model.from_db(DEFAULT_DB_ALIAS, names, row)
    return None


@cache
def _columns(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    """The SELECT, the names of its fields, and what turns the database's values into Python's."""
    database, fields = connections[DEFAULT_DB_ALIAS], model._meta.concrete_fields
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = [
        (position, convert, column)
        for position, column in enumerate(columns)
        for convert in [*database.ops.get_db_converters(column), *column.get_db_converters(database)]
    ]
    listed = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {listed} FROM {model._meta.db_table}", [field.attname for field in fields], converters
