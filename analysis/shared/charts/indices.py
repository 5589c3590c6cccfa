"""The indices that a model has built: storing them, and saving one as a series."""

from collections.abc import Sequence

import pandas as pd

from analysis.models import Analysis, Series
from analysis.series.origins import saved_origin
from analysis.series.storing import store_series, usable_series
from lexiwright.econometrics.periods import periods_of, starts
from studies.database.locks import locked
from studies.errors import Refused
from studies.files import save
from studies.models import Member


def store_index_table(analysis: Analysis, table: pd.DataFrame) -> None:
    """Store a model's indices by date, for `read_index` to read."""
    dated = table.set_axis(starts(table.index)).reset_index(names="date")
    save(analysis.folder / "found" / "indices.parquet", dated.to_parquet(index=False))


def read_index(analysis: Analysis, name: str, *, is_main: bool) -> pd.Series:
    """Read one index. The main one is stored as `value`, and each other under its name."""
    column = "value" if is_main else name
    table = pd.read_parquet(analysis.folder / "found" / "indices.parquet", columns=["date", column])
    periods = periods_of(table["date"], analysis.parameters["by"])
    return pd.Series(table[column].to_numpy(), periods, name=name)


def save_as_series(actor: Member, analysis: Analysis, names: Sequence[str]) -> list[Series]:
    """Save these indices as series. An index that was saved before is not saved twice."""
    if not names:
        raise Refused("Choose an index.")
    if unknown := sorted(set(names) - set(analysis.record.get("indices", []))):
        raise Refused(f"This analysis has no index “{unknown[0][:60]}”.")
    saved = []
    with locked(actor.study) as study:
        for name in dict.fromkeys(names):
            origin = saved_origin(analysis.pk, name)
            label = name + " (simulated)" * analysis.is_simulated
            earlier = usable_series(study).filter(origin=origin).first()
            values = read_index(
                analysis, name, is_main=name == analysis.record["indices"][0]
            ).dropna()
            saved.append(earlier or store_series(actor, values, label, origin))
    return saved
