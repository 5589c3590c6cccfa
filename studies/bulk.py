"""Inserting many rows while others wait for the lock."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.db import connection, models


def insert_rows(
    model: type[models.Model], parent: int, names: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    """`names` begins with the field that points to `parent`, which the rows leave out.

    `bulk_create` spends ten times as long preparing each value as the database spends storing it.
    """
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    in_json = [place for place, field in enumerate(fields) if isinstance(field, models.JSONField)]
    encode, quote = msgspec.json.Encoder().encode, connection.ops.quote_name

    def prepare(row: Sequence[Any]) -> list[Any]:
        values = [parent, *row]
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
