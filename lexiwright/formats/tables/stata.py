"""Stata's data files, whose formats say which numbers are dates."""

import io
import re
import struct
import warnings
from collections.abc import Iterator
from functools import partial

import pandas as pd
import pyarrow as pa
from pandas.errors import CategoricalConversionWarning

from lexiwright.errors import InputError
from lexiwright.formats.files.file import File, damaged
from lexiwright.formats.tables.blocks import BLOCK_ROWS, Block

# pandas has no exception of its own for a damaged file.
_FAULTS = (ValueError, LookupError, AttributeError, OverflowError, MemoryError, struct.error)
_REPEATED_LABEL = re.compile(r"Value labels for column (\S+) are not unique")
# It says that the pieces' categories may differ, but only their texts are used here.
warnings.filterwarnings("ignore", category=CategoricalConversionWarning, module=__name__)


def read_stata(file: File) -> Iterator[Block]:
    """Stream the rows, numbered from 1. A value that has a label is read as its label."""
    for frame in _frames(file):
        yield Block(list(frame.columns), (frame.index + 1).tolist(), partial(_cells, frame))


def _frames(file: File) -> Iterator[pd.DataFrame]:
    content = io.BytesIO(file.read())
    try:
        with pd.read_stata(content, chunksize=BLOCK_ROWS) as frames:
            yield from frames
    except _FAULTS as error:
        if repeated := _REPEATED_LABEL.search(str(error)):
            raise InputError(
                f"{file.name}: two values of “{repeated[1]}” have the same label, so they could "
                "not be told apart. In Stata, run `label drop _all` and save the file again."
            ) from error
        raise damaged(file.name, "it is no readable Stata file") from error


def _cells(frame: pd.DataFrame, name: str) -> pa.Array | list[object]:
    values = frame[name].to_numpy()
    if values.dtype != object:
        return pa.array(values)
    return values.tolist()  # Labels may stand among numbers that have none.
