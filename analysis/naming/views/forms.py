"""The form in which people label charts."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django import forms

from analysis.naming.labelling import Outline, line_names
from analysis.shared.charts.labels import (
    EVENT_LENGTH,
    NAME_LENGTH,
    TITLE_LENGTH,
    Event,
    Labels,
)
from lexiwright.text.sentences import single_spaced
from studies.errors import Refused
from studies.pages.changes import EditForm

DATE = r"[0-9]{4}(?:Q[0-9]|-[0-9]{2}(?:-[0-9]{2})?)?"
# After a mere space or comma, a year starts the label, as in "2016-11 2016 election".
BETWEEN = r"(?:\ *(?:to|[-–—\t])\ *|[,;\ ]+(?=[0-9]{4}(?:[-Q][0-9]|\ *[,;:\t])))"
EVENT = re.compile(rf"({DATE})(?:{BETWEEN}({DATE}))?[\s,;:]+(?:[-–—]\s+)?(\S.*)", re.I)


def read_event(line: str) -> Event:
    """Read a date or a span, then a label, as typed or as pasted from a spreadsheet."""
    parts = EVENT.fullmatch(line.strip())
    # Without its label, a span would pass for a date that is labelled with the span's end.
    if not parts or re.fullmatch(rf"{DATE}{BETWEEN}{DATE}[\s,;:]*", parts[0], re.I):
        raise Refused("Give a date and then a label, as in “2020-03-15: Rates cut”.")
    if len(label := single_spaced(parts[3])) > EVENT_LENGTH:
        raise Refused(f"A label has at most {EVENT_LENGTH} characters.")
    return Event(label, parts[1], parts[2] or "")


class EventsField(forms.CharField):
    widget = forms.Textarea({"rows": 5, "placeholder": "2008-09-15: Lehman fails"})

    def clean(self, value: Any) -> list[dict[str, str]]:
        events = []
        for number, line in enumerate(super().clean(value).splitlines(), 1):
            try:
                events += [asdict(read_event(line))] if line.strip() else []
            except Refused as problem:
                raise forms.ValidationError(f"Line {number}: {problem}") from None
        return events


class LabelsForm(EditForm, forms.Form):
    def __init__(self, charts: Sequence[Outline], stored: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        labels = Labels.from_json(stored)
        self._titles = {
            self._add(chart.key, "title", chart.title, labels.titles, TITLE_LENGTH): chart.key
            for chart in charts
        }
        self._names = {
            self._add(name, "series", name, labels.names, NAME_LENGTH): name
            for name in line_names(charts)
        }
        if any(chart.takes_events for chart in charts):
            self.fields["events"] = EventsField(
                label="One event on each line",
                required=False,
                max_length=10_000,
                initial="\n".join(
                    f"{' to '.join(filter(None, [each.start, each.end]))}: {each.label}"
                    for each in labels.events
                ),
                help_text="A date or a span, then its label: “2020-03-15: Rates cut” or "
                "“2007-12 to 2009-06: Recession”. Years and quarters (2020Q1) work too.",
            )

    def _add(self, key: str, kind: str, usual: str, written: Mapping[str, str], most: int) -> str:
        """A field is named after what it labels, since a series may come or go meanwhile."""
        name = f"{kind}-{hashlib.sha256(key.encode()).hexdigest()[:12]}"
        self.fields[name] = forms.CharField(
            label=usual, required=False, max_length=most, initial=written.get(key, "")
        )
        return name

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Give each heading that has fields, with them."""
        groups = {
            "Titles of the charts": list(self._titles),
            "Names of the series": list(self._names),
        }
        return [(title, [self[name] for name in own]) for title, own in groups.items() if own]

    def labels(self) -> dict[str, Any]:
        """Give what this user changed, as `label_charts` takes it."""
        changed = self.changes()
        return {
            "titles": {key: changed[name] for name, key in self._titles.items() if name in changed},
            "names": {key: changed[name] for name, key in self._names.items() if name in changed},
            "events": changed.get("events"),
        }
