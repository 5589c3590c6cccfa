"""Storing time series, deriving new ones, and reading them back."""

import hashlib

import pandas as pd
from django.db import transaction
from django.db.models import QuerySet

from analysis.models import Series
from analysis.series.origins import derived_origin
from analysis.shared.charts.phone import narrow
from analysis.shared.results.figures import outline, timeline
from lexiwright.econometrics import series as methods
from lexiwright.econometrics.periods import frequency_of, period_labels, periods_of, starts
from lexiwright.econometrics.series import is_binary
from lexiwright.wording import numbered
from studies import audit
from studies.database.locks import locked
from studies.errors import Refused
from studies.field_limits import stored_length
from studies.files import replacing
from studies.models import FileReading, Member, Study
from studies.showing.charts import drawn_once, spec_to_svg, to_spec

NAME_LENGTH = stored_length(Series, "name")
OPERATIONS = {
    "convert": "Change of frequency",
    "difference": "Difference from the period before",
    "return": "Percent return",
    "log-return": "Log return, in percent",
    "spread": "Spread: the first minus the second",
}
SUMMARIES = {"mean": "Mean", "last": "Last value", "sum": "Sum", "max": "Maximum"}


def usable_series(study: Study) -> QuerySet[Series]:
    """Give the study's series that have not been removed, oldest first."""
    return study.series.filter(is_removed=False).order_by("pk")


def derive_series(
    actor: Member,
    operation: str,
    first: Series,
    second: Series | None = None,
    *,
    frequency: str = "",
    summary: str = "",
    name: str = "",
) -> Series:
    """Store a series made from one or two others.

    The frequency changes first, so that monthly returns come from monthly prices.
    """
    if (operation == "spread") != (second is not None):
        raise Refused("Choose a second series for a spread, and only for a spread.")
    if operation == "convert" and not frequency:
        raise Refused("Choose the new frequency.")
    if "return" in operation and first.holds not in ("", "prices"):
        raise Refused(f"{first} holds returns already. If it holds prices, say so on its page.")
    operands = [values_of(each) for each in (first, second) if each]
    detail = ""
    if frequency:
        usual = "last" if "return" in operation else methods.usual_summary(operands[0])
        operands = [methods.convert(each, frequency, summary or usual) for each in operands]
        detail = f" ({SUMMARIES[summary or usual].lower()} by {frequency})"
    match operation:
        case "spread":
            values, label = methods.spread(*operands), f"{first} − {second}{detail}"
        case "difference":
            values, label = methods.difference(operands[0]), f"Change in {first}{detail}"
        case "convert":
            values, label = operands[0], f"{first}{detail}"
        case _:
            values = methods.returns(operands[0], log=operation == "log-return")
            label = f"{operation.replace('-', ' ').capitalize()} on {first}{detail}"
    holds = {"return": "returns", "log-return": "returns", "convert": first.holds}.get(
        operation, ""
    )
    origin = derived_origin(label, (each.origin for each in (first, second) if each))
    return store_series(actor, values, name or label, origin, holds=holds)


def store_series(
    actor: Member,
    values: pd.Series,
    name: str,
    origin: str,
    *,
    holds: str = "",
    reading: FileReading | None = None,
) -> Series:
    """Store values by period as a new series, under a name that no other has."""
    if len(values) < 2:
        raise Refused(f"{name} would have fewer than two values. Check its dates ({origin}).")
    frequency, ends = frequency_of(values.index), period_labels(values.index[[0, -1]])
    table = pd.DataFrame({"date": starts(values.index).date, "value": values.to_numpy(float)})
    checksum = hashlib.sha256((frequency + table.to_csv(index=False, lineterminator="\n")).encode())
    with locked(actor.study) as study:
        series = Series.objects.create(
            study=study,
            name=free_name(study, name),
            origin=origin[:400],
            frequency=frequency,
            checksum=checksum.hexdigest(),
            observations=len(values),
            first=ends[0],
            last=ends[1],
            is_binary=is_binary(values),
            holds=holds,
            reading=reading,
            created_by=actor,
        )
        with replacing(series.file) as draft:
            table.to_parquet(draft, index=False)
        audit.record(actor, "Added a series", name=series.name, origin=series.origin)
    return series


def free_name(study: Study, name: str) -> str:
    """Number a name if one of the study's series has it."""
    return numbered(name, usable_series(study).values_list("name", flat=True), NAME_LENGTH)


@transaction.atomic
def say_what_it_holds(actor: Member, series: Series, holds: str) -> bool:
    """Record whether a series holds prices or returns, and tell whether that changed anything."""
    others = usable_series(actor.study).filter(pk=series.pk).exclude(holds=holds)
    series.holds = holds
    if is_changed := bool(others.update(holds=holds)):
        audit.record(actor, "Said what a series holds", name=series.name, holds=holds or "unsaid")
    return is_changed


def values_of(series: Series) -> pd.Series:
    """Read a series' values, indexed by period, with what it `holds` in their `attrs`."""
    table = pd.read_parquet(series.file)
    periods = periods_of(table["date"], series.frequency)
    values = pd.Series(table["value"].to_numpy(), periods, name=series.name)
    values.attrs["holds"] = series.holds
    return values


def series_table(series: Series) -> pd.DataFrame:
    """Read a series as it is stored, in the columns `date` and `value`."""
    return pd.read_parquet(series.file)


def series_chart(series: Series, *, for_phone: bool = False) -> bytes:
    """Give a series' chart as SVG. It is drawn once."""

    def draw() -> bytes:
        drawing = timeline({"": outline(values_of(series))}, "")
        spec = to_spec(drawing.chart, drawing.datasets)
        if for_phone:
            narrow(spec)
        return spec_to_svg(spec)

    return drawn_once(series.study, ["series", series.checksum, for_phone], draw)
