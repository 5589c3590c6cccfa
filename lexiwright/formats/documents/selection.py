"""Which documents the user keeps: by date, source and section."""

from datetime import date

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.formats.documents.options import NAME_FILTERS, SINCE, UNTIL
from lexiwright.formats.reading import Option, Reading
from lexiwright.formats.tables.cells import clean_cells


class Selection:
    """A selection holds a reading's filters. Both of its dates are inclusive."""

    def __init__(self, reading: Reading) -> None:
        self._since, self._until = _day(reading, SINCE), _day(reading, UNTIL)
        self._lists = {each.name: names for each in NAME_FILTERS if (names := reading.choose(each))}

    def in_period(self, days: pa.Array) -> np.ndarray:
        """Mark the days that are kept. Once there is a period, an unknown day is outside it."""
        if not (self._since or self._until):
            return np.ones(len(days), bool)
        values = days.to_numpy(zero_copy_only=False)
        since, until = self._since or date.min, self._until or date.max
        return (values >= np.datetime64(since)) & (values <= np.datetime64(until))

    def in_lists(self, fields: dict[str, pa.Array]) -> np.ndarray:
        """Mark the documents whose source and section are kept."""
        keep = np.ones(len(fields["text"]), bool)
        for option, names in self._lists.items():
            verb, _, field = option.removesuffix("s").partition("_")
            listed = pc.is_in(pc.utf8_lower(fields[field]), pc.utf8_lower(clean_cells(list(names))))
            keep &= listed.to_numpy(zero_copy_only=False) == (verb == "only")
        return keep


def _day(reading: Reading, option: Option) -> date | None:
    written = reading.choose(option)
    try:
        return date.fromisoformat(written) if written else None
    except ValueError:
        problem = f"{reading.file}: {written[:40]!r} is no day. Write it as 2024-01-31."
        raise reading.ask(option, problem) from None
