"""Reading and writing many rows while others wait for the lock."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from django.db import connection, models, transaction

T = TypeVar("T")
PAUSE_SHARE = 0.2
# SQLite passes over this many rows in the time that it takes to fetch one by an index.
ROWS_A_FETCH = 8


def batches(items: Sequence[T], size: int) -> list[list[T]]:
    """Cut items into lists of `size`, of which the last may be shorter."""
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def with_pauses(steps: Sequence[T], report: Callable[[float], None]) -> Iterator[T]:
    """Yield steps that each take the study's lock, with room for others between them.

    After each, the share that is done is reported.
    """
    for done, step in enumerate(steps, 1):
        began = time.monotonic()
        yield step
        report(done / len(steps))
        if done < len(steps):
            # SQLite's lock keeps no queue: taken again at once, it would pass over those who wait.
            time.sleep(PAUSE_SHARE * (time.monotonic() - began))


def ignore_progress(_: float) -> None:
    """Stand in for a job's report, where nobody follows the progress."""


def plain_rows(rows: "models.QuerySet[Any, Any]") -> list[tuple[Any, ...]]:
    """Run a `values_list` of numbers and text directly.

    Django's handling of each row would double the time.
    """
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        return cursor.fetchall()


def plain_columns(rows: "models.QuerySet[Any, Any]") -> list[list[Any]]:
    """Read a `values_list` of one table as a list for each column, in no stated order of rows.

    It is for most of a large table, and then several times as fast as `plain_rows`. The database
    writes each column as one JSON array, so a fraction keeps only 15 digits.
    """
    names = [f"column{place}" for place in range(len(rows.query.selected or ()))]
    is_sqlite = connection.vendor == "sqlite"
    # An index holds the ids, so reading those alone needs no rows of the table.
    sql, values = _in_one_pass(rows) if is_sqlite and names[1:] else rows.query.sql_with_params()
    gathered = "JSON_GROUP_ARRAY({})" if is_sqlite else "COALESCE(JSON_AGG({}), '[]')::text"
    arrays = ", ".join(map(gathered.format, names))
    with connection.cursor() as cursor:
        cursor.execute(
            f"WITH found({', '.join(names)}) AS ({sql}) SELECT {arrays} FROM found", values
        )
        return [msgspec.json.decode(array) for array in cursor.fetchone()]


def plain_ids(rows: "models.QuerySet[Any, Any]") -> list[int]:
    """Read the ids of many rows, in no stated order."""
    return plain_columns(rows.values_list("pk"))[0]


def _in_one_pass(rows: "models.QuerySet[Any, Any]") -> tuple[str, Any]:
    """SQLite has no statistics, and would fetch each row by an index even if they lie together."""
    span = rows.aggregate(first=models.Min("pk"), last=models.Max("pk"), count=models.Count("pk"))
    first, last = span["first"] or 0, span["last"] or 0
    sql, values = rows.filter(pk__range=(first, last)).query.sql_with_params()
    if ROWS_A_FETCH * span["count"] > last - first:
        table = f'FROM "{rows.model._meta.db_table}"'
        sql = sql.replace(table, f"{table} NOT INDEXED", 1)
    return sql, values


@contextmanager
def read_snapshot() -> Iterator[None]:
    """Let every query of a long read see the database as the first did, while no writer waits."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    else:
        # Django's own transactions begin by taking the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()


def update_rows(
    model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """Change many rows by one statement.

    Each row has a plain value for each of `names`, and then its key.
    """
    quote = connection.ops.quote_name
    changes = ", ".join(f"{quote(name)} = %s" for name in names)
    if listed := list(rows):
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", listed)


def insert_rows(
    model: type[models.Model], names: Sequence[str], rows: Iterable[Sequence[Any]], **same: Any
) -> None:
    """Store many rows without making models of them.

    Each row has a value for each of `names`. `same` has those that all rows share. `bulk_create`
    spends ten times as long preparing each value as the database spends storing it.
    """
    fields: list[Any] = [model._meta.get_field(name) for name in (*same, *names)]
    in_json = [place for place, field in enumerate(fields) if isinstance(field, models.JSONField)]
    encode, quote = msgspec.json.Encoder().encode, connection.ops.quote_name

    def prepare(row: Sequence[Any]) -> list[Any]:
        values = [*same.values(), *row]
        for place in in_json:
            if values[place] is not None:
                values[place] = encode(values[place]).decode()
        return values

    table = f"{quote(model._meta.db_table)} ({', '.join(quote(f.column) for f in fields)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(prepare(row))
        else:
            places = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {table} VALUES ({places})", list(map(prepare, rows)))
