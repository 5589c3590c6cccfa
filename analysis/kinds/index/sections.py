"""The index itself: by period or document, overall or by source, section, concept or tense."""

from collections.abc import Iterator
from functools import cached_property
from urllib.parse import urlencode

import pandas as pd

from analysis.kinds.index.bands import Band
from analysis.shared.results.exhibits import ROWS_SHOWN, Exhibit, Figure, Note, Table
from analysis.shared.results.figures import MOST_LINES, band_note, smoothing_note, timeline
from analysis.shared.running.part import Part
from analysis.shared.running.prepared_lexicons import PreparedLexicon
from analysis.shared.texts.passages import DETAILS, UNNAMED, Passages
from lexiwright.econometrics.fits import CannotFit
from lexiwright.econometrics.periods import period_labels
from lexiwright.econometrics.printed_tables import printed
from lexiwright.measures.base_periods import BasePeriod, base_in, why_no_scale
from lexiwright.measures.catalogue import with_named_sides
from lexiwright.measures.indices import check_dates, only_later_text, smooth
from lexiwright.measures.rescoring.bands import LEVEL
from lexiwright.measures.tallies import Tally
from lexiwright.measures.vintages import COUNTS

COLUMNS = [*COUNTS, "value", "standardised"]
BAND = ["value_low", "value_high", "standardised_low", "standardised_high"]
SMOOTHED_BAND = ["smoothed_low", "smoothed_high"]


class Indices(Part):
    title = "The index"

    @cached_property
    def base(self) -> BasePeriod | None:
        """Give the period that the index is standardised on, if not on all."""
        return base_in(self.parameters)

    @cached_property
    def bands(self) -> dict[PreparedLexicon, Band]:
        """Give each release its band, if the parameters ask for one."""
        wanted = self.run.lexicons if self.parameters.get("band") else []
        bands = (Band(self.run, prepared) for prepared in wanted)
        return {band.prepared: band for band in bands if band.release}

    def _band(self, prepared: PreparedLexicon) -> Band | None:
        band = self.bands.get(prepared)
        return band if band and not band.obstacle else None

    def scan(self, passages: Passages) -> Iterator[Tally]:
        """Add up the chunk by document or group, where the sums by day will not do."""
        passages = passages.split(self.run.group)
        for band in self.bands.values():
            if band.suits_measure:
                yield from band.scan(passages)
        keys = {"date": passages.dates}
        if self.run.by == "document":
            keys |= passages.document_columns()
        if self.run.group:
            keys[self.run.group] = passages.column(self.run.group)
        if len(keys) > 1:
            for number, prepared in enumerate(self.run.lexicons):
                columns = {"lexicon": number, **keys, **passages.sums(prepared.scorer)}
                yield Tally("index", columns, ("lexicon", *keys))

    def exhibits(self) -> Iterator[Exhibit]:
        """Chart the index of each lexicon or group, and list its values."""
        for prepared in self.run.lexicons:
            if prepared.fitted_until:
                yield Note(only_later_text(prepared.label, prepared.fitted_until))
        if self.run.by == "document":
            yield self._documents()
            if self.run.found["days"]["date"].isna().all():
                yield from self._on_bands()
                return
        if not self.run.group:
            tables = {each.label: self._index(each) for each in self.run.lexicons}
            yield self._figure(self.run.measure.name, self.run.measure.label, tables)
            listed = [self._listed(table, lexicon=label) for label, table in tables.items()]
        else:
            listed = []
            for number, prepared in enumerate(self.run.lexicons, 1):
                tables = self._groups(prepared)
                title = f"{self.run.measure.label} by {self.run.group}: {prepared.label}"
                yield self._figure(f"{self.run.measure.name}-{number}", title, tables, number - 1)
                listed += [
                    self._listed(
                        table[table["documents"] > 0],
                        lexicon=prepared.label,
                        **{self.run.group: name},
                    )
                    for name, table in tables.items()
                ]
        yield from self._on_bands()
        if self.run.by != "document":
            table = pd.concat(listed)
            links = self._links(table[:ROWS_SHOWN], "period", self.run.by)
            title = f"{self.run.measure.label} by {self.run.by}"
            unprinted = self._named(pd.DataFrame(columns=BAND)).columns
            yield Table(
                "index",
                title,
                table,
                self._definition(),
                printed(table[:ROWS_SHOWN].drop(columns=unprinted, errors="ignore")),
                links,
                is_excerpt=len(table) > ROWS_SHOWN,
                is_folded=True,
            )

    def _on_bands(self) -> Iterator[Note]:
        if drawn := [band for band in self.bands.values() if not band.obstacle]:
            yield drawn[0].meaning()
        for band in self.bands.values():
            yield from band.caveats()

    def _links(self, rows: pd.DataFrame, key: str, column: str) -> list[str]:
        """Each row opens its own point, of its own lexicon and group."""
        labels = [prepared.label for prepared in self.run.lexicons]
        query = {key: rows[column], "lexicon": rows["lexicon"].map(labels.index)}
        if self.run.group:
            query["group"] = rows[self.run.group].replace("", UNNAMED)
        return [
            urlencode(dict(zip(query, row, strict=True)))
            for row in zip(*query.values(), strict=True)
        ]

    def _definition(self) -> str:
        measure = self.run.measure
        span = f" in {self.base}" if self.base else ""
        return (
            f"{measure.label} is {measure.definition}. A match is one use of a lexicon’s term, "
            f"and matches are weighted by their {self.run.weights}. Standardised values have "
            f"mean 0 and variance 1{span}. {measure.direction}"
        ).strip()

    def _index(
        self, prepared: PreparedLexicon, rows: pd.DataFrame | None = None, group: str | None = None
    ) -> pd.DataFrame:
        options = {
            "smoothing": self.parameters["smoothing"],
            "standardised": self.parameters["scale"] != "raw",
            "base": self.base,
        }
        index = self.run.index(prepared, self.run.frequency, rows, **options)
        band = self._band(prepared)
        return band.around(band.by_period(index, group), **options) if band else index

    def _groups(self, prepared: PreparedLexicon) -> dict[str, pd.DataFrame]:
        """The largest first."""
        check_dates(self.run.rows("days", prepared), prepared.label, prepared.fitted_until)
        if self.run.rows("index", prepared).empty:
            raise CannotFit(f"Nothing in the chosen text has a {self.run.group}.")
        rows = self.run.rows("index", prepared).groupby(self.run.group)
        tables = {str(name) or UNNAMED: self._index(prepared, own, str(name)) for name, own in rows}
        return dict(sorted(tables.items(), key=lambda item: -item[1]["words"].sum()))

    def _chosen(self, table: pd.DataFrame) -> pd.Series:
        return table["value" if self.parameters["scale"] == "raw" else "standardised"]

    def _listed(self, table: pd.DataFrame, **labels: str) -> pd.DataFrame:
        first = pd.DataFrame({self.run.by: period_labels(table.index), **labels}, table.index)
        return self._named(first.join(table.filter([*COLUMNS, "smoothed", *BAND, *SMOOTHED_BAND])))

    def _named(self, table: pd.DataFrame) -> pd.DataFrame:
        column = self.run.measure.column
        table = table.rename(columns={f"value{end}": column + end for end in ("", "_low", "_high")})
        return with_named_sides(table, self.run.dimension)

    def _figure(
        self, key: str, title: str, tables: dict[str, pd.DataFrame], lexicon: int = 0
    ) -> Exhibit:
        shown = dict(list(tables.items())[:MOST_LINES])
        values = {name: self._chosen(table) for name, table in shown.items()}
        axis = f"Standard deviations from the mean{f' of {self.base}' if self.base else ''}"
        # One period, or equal periods, cannot be standardised.
        if self.parameters["scale"] == "raw" or not any(v.count() for v in values.values()):
            values, axis = {name: t["value"] for name, t in shown.items()}, self.run.measure.label
        if not any(each.count() for each in values.values()):
            return Note(f"{title}: nothing in the chosen text matches, so there is no index.", True)
        smoothing, period = self.parameters["smoothing"], self.run.frequency
        caption = smoothing_note(smoothing, period)
        if self.base and not all(table["standardised"].count() for table in shown.values()):
            caption += f" {why_no_scale(self.base, period)}"
        if len(tables) > MOST_LINES:
            caption += f" The {MOST_LINES} largest of {len(tables)}; the table has all."
        bands = {
            name: (table["smoothed_low"], table["smoothed_high"])
            for name, table in shown.items()
            if table.filter(SMOOTHED_BAND).count().any()
        }
        caption += band_note(values, bands, LEVEL)
        caption = f"{caption} {self.run.measure.direction_on_charts}".strip()
        lines = {name: smooth(each, smoothing) for name, each in values.items()}
        dots = values if smoothing > 1 else None
        drawing = timeline(lines, axis, self.run.recessions, dots, bands=bands)
        return Figure(
            key, title, drawing, caption + self.run.shading_note, f"lexicon={lexicon}&period="
        )

    def _documents(self) -> Table:
        measure, parts = self.run.measure, []
        for prepared in self.run.lexicons:
            if prepared.fitted_until:
                check_dates(self.run.rows("days", prepared), prepared.label, prepared.fitted_until)
            rows = self.run.rows("index", prepared).sort_values(["date", "document"])
            index = self.run.index(prepared, "document", rows, base=self.base)
            if band := self._band(prepared):
                index = band.around(band.by_document(index), base=self.base)
            parts.append(index.assign(lexicon=prepared.label))
        scored = pd.concat(parts, ignore_index=True)
        scored["date"] = scored["date"].dt.strftime("%Y-%m-%d")
        groups = [self.run.group] * (self.run.group in ("concept", "tense"))
        table = scored[[*DETAILS, "date", *groups, "lexicon", *COLUMNS[1:]]]
        ranked = (
            scored["standardised"]
            .fillna(scored["value"])
            .dropna()
            .sort_values(ascending=False)
            .index
        )
        half = ROWS_SHOWN // 2
        ends = ranked if len(ranked) <= ROWS_SHOWN else ranked[:half].append(ranked[-half:])
        shown = self._named(table.loc[ends].drop(columns=[*DETAILS, "positive", "negative"]))
        names = (
            scored.loc[ends, "title"].replace("", None).fillna(scored["id"]).replace("", "Untitled")
        )
        shown.insert(0, "document", names.str[:100])
        return Table(
            "index",
            f"{measure.label} by document: the highest and the lowest",
            self._named(table.join(scored.filter(BAND))),
            self._definition(),
            printed(shown),
            self._links(scored.loc[ends], "document", "document"),
            is_excerpt=len(ends) < len(table),
        )
