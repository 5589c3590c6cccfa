"""A standing index's vintages: making one, and reading it as it was."""

import secrets
from pathlib import Path
from typing import Any

import pandas as pd
from django.utils.text import Truncator

from analysis.models import StandingIndex, Vintage
from analysis.shared.texts.passages import DETAILS
from analysis.standing.form import StandingForm
from analysis.standing.scoring import StandingScoring, is_of_older_version, recipe_of
from lexiwright.measures.base_periods import NO_BASE, BasePeriod, base_in
from lexiwright.measures.catalogue import with_named_sides
from lexiwright.measures.indices import build_index
from lexiwright.measures.vintages import COUNTS, REPLACED, period_table, revisions
from lexiwright.versions import SCORING_LIBRARIES, installed_versions
from lexiwright.wording import counted, listed
from studies.files import save

SAID_OTHERWISE = {"lexicons", "word_lists", "phrases", "base_from", "base_to"}


def latest_vintage(index: StandingIndex) -> Vintage | None:
    """Give the newest vintage, or None before the first."""
    return index.vintages.first()


def cache_of(vintage: Vintage) -> Path:
    """Give the folder of the files that are made from a vintage on request."""
    return vintage.index.cache / vintage.key


def periods_in(vintage: Vintage) -> pd.DataFrame:
    """Read a vintage's values by period, under the library's names for its columns."""
    return pd.read_parquet(vintage.file("periods"))


def vintage_table(vintage: Vintage) -> pd.DataFrame:
    """Read a vintage as it is downloaded, with the columns of an ordinary index's table."""
    if vintage.record["parameters"]["by"] == "document":
        return _named(pd.read_parquet(vintage.file("documents")), vintage)
    return periods_table(vintage)


def periods_table(vintage: Vintage) -> pd.DataFrame:
    """Read a vintage's values by period, as they are downloaded."""
    return _named(periods_in(vintage), vintage)


def revisions_in(vintage: Vintage) -> pd.DataFrame:
    """Read what a vintage revised, under the library's names for its columns."""
    return pd.read_parquet(vintage.file("revisions"))


def revisions_table(vintage: Vintage) -> pd.DataFrame:
    """Read what a vintage revised, as it is downloaded."""
    return _named(revisions_in(vintage), vintage)


def _named(table: pd.DataFrame, vintage: Vintage) -> pd.DataFrame:
    names = vintage.record["columns"]
    dropped = [name for name, shown in names.items() if not shown]
    return table.drop(columns=dropped, errors="ignore").rename(columns=names)


def draft_vintage(
    index: StandingIndex,
    scoring: StandingScoring,
    sums: pd.DataFrame,
    earlier: Vintage | None,
    facts: dict[str, Any],
    **counts: int,
) -> Vintage:
    """Write the next vintage's files, and give its row unsaved."""
    parameters, lexicons = scoring.parameters, scoring.lexicons
    own = {lexicons[int(n)].label: rows for n, rows in sums.groupby("lexicon")} if len(sums) else {}  # type: ignore[arg-type]
    table = period_table(
        {label: rows.dropna(subset="date") for label, rows in own.items()},
        scoring.measure,
        scoring.frequency,
        base=_base(parameters),
        smoothing=parameters["smoothing"],
        standardised=parameters["scale"] != "raw",
    )
    vintage = Vintage(
        index=index,
        number=earlier.number + 1 if earlier else 1,
        key=secrets.token_hex(8),
        record=facts | _record(scoring),
        is_simulated=any(each.is_simulated for each in scoring.stored_lexicons),
        last_period=max(table.loc[table["value"].notna(), "period"], default=""),
        **counts,
    )
    revised = _revisions(earlier, vintage, table) if earlier else revisions(table[:0], table, False)
    tables = {"periods": table, "revisions": revised}
    if scoring.by == "document":
        tables["documents"] = _documents(own, scoring)
    for name, rows in tables.items():
        save(vintage.file(name), rows.to_parquet(index=False))
    vintage.revised = len(tables["revisions"])
    vintage.cause = _cause(earlier, vintage) if earlier else "The first vintage."
    return vintage


def _revisions(earlier: Vintage, later: Vintage, table: pd.DataFrame) -> pd.DataFrame:
    before = periods_in(earlier)
    before["lexicon"] = before["lexicon"].replace(successors(earlier, later))
    is_rescored = recipe_of(earlier.record["parameters"]) != later.record["recipe"]
    found = revisions(before, table, is_rescored)
    # An upgrade takes the blame only if it moved a period that has as many documents as before.
    if is_of_older_version(earlier.record) and (found["reason"] == REPLACED).any():
        return revisions(before, table, True)
    return found


def _base(parameters: dict[str, Any]) -> BasePeriod:
    """Without a base period nothing is standardised, since new text would revise it all."""
    return base_in(parameters) or NO_BASE


def _record(scoring: StandingScoring) -> dict[str, Any]:
    measure, by = scoring.measure, scoring.frequency
    sides = with_named_sides(pd.DataFrame({"positive": [0], "negative": [1]}), measure.dimension)
    named = {place: name for name, place in sides.iloc[0].items()}
    return {
        "parameters": scoring.parameters,
        "measure": measure.label,
        "definition": f"{measure.label} is {measure.definition}.",
        "direction": measure.direction_on_charts,
        "dimension": measure.dimension.name,
        "frequency": by,
        "lexicons": [
            {
                "id": each.lexicon and each.lexicon.pk,
                "label": each.label,
                "checksum": each.lexicon and each.lexicon.checksum,
                "fitted_until": each.fitted_until,
            }
            for each in scoring.lexicons
        ],
        "columns": {
            "period": by,
            "group": scoring.group,
            "value": measure.column,
            "value_before": f"{measure.column}_before",
            "positive": named[0],
            "negative": named.get(1, ""),
        },
        "versions": installed_versions(SCORING_LIBRARIES),
    }


def _documents(sums: dict[str, pd.DataFrame], scoring: StandingScoring) -> pd.DataFrame:
    groups = ["group"] * (scoring.group not in DETAILS)
    columns = [*DETAILS, "date", *groups, "lexicon", *COUNTS[1:], "value", "standardised"]
    if not sums:
        return pd.DataFrame(columns=columns)
    table = pd.concat(
        build_index(
            rows.sort_values(["date", "document"]),
            scoring.measure,
            "document",
            base=_base(scoring.parameters),
        ).assign(lexicon=label)
        for label, rows in sums.items()
    )
    return table.assign(date=table["date"].dt.strftime("%Y-%m-%d"))[columns]


def successors(earlier: Vintage, later: Vintage) -> dict[str, str]:
    """Pair the two vintages' lexicons by label. Those that come follow those that go."""
    old, new = (
        {each["id"]: each["label"] for each in v.record["lexicons"]} for v in (earlier, later)
    )
    gone = [label for pk, label in old.items() if pk not in new]
    come = [label for pk, label in new.items() if pk not in old]
    stayed = {old[pk]: new[pk] for pk in old.keys() & new.keys()}
    return stayed | dict(zip(gone, come, strict=False))


def _cause(earlier: Vintage, later: Vintage) -> str:
    then, now = earlier.record["parameters"], later.record["parameters"]
    changed = {name for name in then.keys() | now.keys() if then.get(name) != now.get(name)}
    labels = listed([each["label"] for each in later.record["lexicons"]])
    sentences = {
        f"{counted(later.added, 'document')} added.": later.added,
        f"{counted(later.removed, 'document')} removed.": later.removed,
        f"Moved to {labels}.": "lexicons" in changed,
        f"Moved to version {now.get('word_lists')} of the aspect vocabulary.": "word_lists"
        in changed,
        "Moved to other phrases.": "phrases" in changed,
        f"The base period is now {base_in(now)}.": changed & {"base_from", "base_to"},
        **{_new_setting(later, name): True for name in sorted(changed - SAID_OTHERWISE)},
        "Scored again by a new version of Lexiwright.": is_of_older_version(earlier.record),
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def _new_setting(vintage: Vintage, name: str) -> str:
    label = StandingForm.base_fields[name].label
    if value := dict(vintage.record["settings"]).get(label):
        return f"“{label}” is now “{Truncator(value).chars(80)}”."
    return f"“{label}” is no longer set."
