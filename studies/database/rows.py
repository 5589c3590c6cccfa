"""Single rows, read and written with SQL that is composed once.

Building a query costs the ORM ten times what running it does. That matters only where an
annotator waits on a dozen queries for every rating; everything else uses the ORM.
"""

import time
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from psycopg import Cursor

M = TypeVar("M", bound=models.Model)
# Django tests its connection at each request, which one that has just answered does not need.
TRUSTED_SECONDS = 0.1


def execute(sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Run one statement, prepared on PostgreSQL, and give its rows."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor != "postgresql":
        with database.cursor() as cursor:
            cursor.execute(sql, values)
            return cursor.fetchall()

    if time.monotonic() < vars(database).get("trusted_until", 0):
        database.health_check_done = True
    database.close_if_health_check_failed()
    database.ensure_connection()
    database.validate_no_broken_transaction()
    cursor, sql = _cursor_for(database.connection, sql)
    # Prepared, because planning these takes PostgreSQL longer than running them.
    with database.wrap_database_errors:
        cursor.execute(sql, values, prepare=True)
        vars(database)["trusted_until"] = time.monotonic() + TRUSTED_SECONDS
        return cursor.fetchall() if cursor.rownumber is not None else []


def _cursor_for(connection: Any, sql: str) -> tuple[Any, str]:
    """A cursor keeps its converters for as long as it is given the very same string."""
    cursors = vars(connection).setdefault("cursors_by_statement", {})
    if sql not in cursors:
        cursors[sql] = Cursor(connection), sql
    return cursors[sql]


def _assignments(model: type[models.Model], names: Sequence[str]) -> list[str]:
    return [f'"{_field(model, name).column}" = %s' for name in names]


@cache
def _field(model: type[models.Model], name: str) -> Any:
    return model._meta.pk if name == "pk" else model._meta.get_field(name)


def _stored(model: type[models.Model], values: dict[str, Any]) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [_field(model, name).get_db_prep_save(value, database) for name, value in values.items()]


def _columns(model: type[models.Model]) -> str:
    table = model._meta.db_table
    return ", ".join(f'{table}."{field.column}"' for field in model._meta.concrete_fields)


@cache
def _conversions(model: type[models.Model]) -> list[tuple[int, Any, Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    return [
        (place, convert, field.cached_col)
        for place, field in enumerate(model._meta.concrete_fields)
        for convert in database.ops.get_db_converters(field.cached_col)
        + field.get_db_converters(database)
    ]


def _instance(model: type[M], stored: Sequence[Any]) -> M:
    database, row = connections[DEFAULT_DB_ALIAS], list(stored)
    for place, convert, column in _conversions(model):
        row[place] = convert(row[place], column, database)
    return model.from_db(DEFAULT_DB_ALIAS, [], row)


@cache
def _selection(model: type[models.Model], names: tuple[str, ...], lock: bool) -> str:
    can_lock = connections[DEFAULT_DB_ALIAS].features.has_select_for_update
    condition = " AND ".join(_assignments(model, names))
    locking = " FOR NO KEY UPDATE" if lock and can_lock else ""
    return f"SELECT {_columns(model)} FROM {model._meta.db_table} WHERE {condition}{locking}"


def find(model: type[M], *, lock: bool = False, **equal: Any) -> M | None:
    """Do as `model.objects.filter(**equal).first()`, for fields that are unique together."""
    found = execute(_selection(model, tuple(equal), lock), _stored(model, equal))
    return _instance(model, found[0]) if found else None


@cache
def _joined_selection(model: type[models.Model], parent: str, condition: str) -> str:
    link = _field(model, parent)
    table, other = model._meta.db_table, link.related_model._meta.db_table
    return (
        f"SELECT {_columns(model)}, {_columns(link.related_model)} FROM {table} "
        f'JOIN {other} ON {other}.id = {table}."{link.column}" WHERE {condition}'
    )


def find_with(model: type[M], parent: str, condition: str, values: Sequence[Any]) -> M | None:
    """Do as `model.objects.select_related(parent)`, for the one row that meets an SQL condition."""
    found = execute(_joined_selection(model, parent, condition), values)
    if not found:
        return None
    width = len(model._meta.concrete_fields)
    row = _instance(model, found[0][:width])
    setattr(row, parent, _instance(_field(model, parent).related_model, found[0][width:]))
    return row


@cache
def _insertion(model: type[models.Model]) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})", fields


def insert(row: models.Model) -> None:
    """Do as `row.save()`, where the new id is not needed."""
    sql, fields = _insertion(type(row))
    execute(sql, _stored(type(row), {field.name: field.pre_save(row, True) for field in fields}))


def update(row: models.Model, *names: str) -> None:
    """Do as `row.save(update_fields=names)`."""
    model = type(row)
    changes = ", ".join(_assignments(model, names))
    values = _stored(model, {name: getattr(row, name) for name in (*names, "pk")})
    execute(f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", values)
