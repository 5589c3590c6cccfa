"""Building blocks for every app's models."""

from decimal import Decimal
from typing import Any, NoReturn, TypeVar

from django import forms
from django.db import models

MONEY_PLACES = 4
M = TypeVar("M", bound=models.Model)


class MoneyField(models.Field):
    """A Decimal kept as whole ten-thousandths, because SQLite adds decimals as floats."""

    def get_internal_type(self) -> str:
        return "BigIntegerField"

    def from_db_value(self, value: int | None, *_: Any) -> Decimal | None:
        return None if value is None else Decimal(value).scaleb(-MONEY_PLACES)

    def to_python(self, value: Any) -> Decimal | None:
        return None if value is None else Decimal(value)

    def get_prep_value(self, value: Any) -> int | None:
        if value is None:
            return None
        units = Decimal(value).scaleb(MONEY_PLACES)
        if units != units.to_integral_value():
            raise ValueError(f"{value} has more than {MONEY_PLACES} decimal places")
        return int(units)

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        limits: dict[str, Any] = {"max_digits": 12, "decimal_places": MONEY_PLACES}
        return super().formfield(form_class=forms.DecimalField, **limits, **kwargs)


class HistoryError(Exception):
    """Code tried to rewrite a record that may only be added to."""


class AppendOnlyQuerySet(models.QuerySet[M]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise HistoryError(f"{self.model.__name__} rows cannot be changed")

    def delete(self) -> NoReturn:
        raise HistoryError(f"{self.model.__name__} rows cannot be deleted")


class AppendOnly(models.Model):
    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise HistoryError(f"{type(self).__name__} rows cannot be changed")
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise HistoryError(f"{type(self).__name__} rows cannot be deleted")
