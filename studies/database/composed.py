"""Queries that the ORM composes once, with blanks that each run fills in.

Like `rows`, this is for what annotators wait on: composing these takes longer than running them.
"""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Field, QuerySet

from studies.database.rows import execute


class Blank(Expression):
    """A blank stands in a query for the value of its name, by default a whole number."""

    def __init__(self, name: str, field: "Field[Any, Any] | None" = None) -> None:
        super().__init__(field or BigIntegerField())
        self.name = name

    def as_sql(self, *_: Any, **__: Any) -> tuple[str, Any]:
        """Stay among the query's parameters, where `Composed` finds it."""
        return "%s", (self,)


class Composed:
    """This holds the SQL of a `values_list`, or of several whose rows come together.

    PostgreSQL may keep one plan for a prepared query. That does not suit one whose best plan
    depends on its values, or whose SQL is seldom the same.
    """

    def __init__(self, *parts: "QuerySet[Any, Any]", is_prepared: bool = True) -> None:
        self.is_prepared = is_prepared
        statements = [part.query.sql_with_params() for part in parts]
        selects = [sql for sql, _ in statements]
        if len(parts) > 1:
            # Django's own union cannot join parts with limits on SQLite. No order is kept.
            selects = [f"SELECT * FROM ({sql}) AS part" for sql in selects]
        self.sql = " UNION ALL ".join(selects)
        self.values = [value for _, values in statements for value in values]

    def rows(self, **blanks: Any) -> list[tuple[Any, ...]]:
        """Run the query, and give its rows as the database stores them."""
        database = connections[DEFAULT_DB_ALIAS]
        values = [
            each.output_field.get_db_prep_value(blanks[each.name], database)
            if isinstance(each, Blank)
            else each
            for each in self.values
        ]
        if self.is_prepared:
            return execute(self.sql, values)
        with database.cursor() as cursor:
            cursor.execute(self.sql, values)
            return cursor.fetchall()
