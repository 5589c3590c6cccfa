"""Arrow's strings as bytes, which NumPy searches far faster than a pattern does."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray


def bytes_of(strings: pa.Array) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Give the strings' bytes without a copy, and where each string starts in them."""
    strings = strings.cast(pa.large_string())  # This can change a slice's offset.
    _, offsets, content = strings.buffers()
    starts = np.frombuffer(offsets, np.int64)[strings.offset :][: len(strings) + 1]
    return np.frombuffer(content or b"", np.uint8)[starts[0] : starts[-1]], starts - starts[0]


def owners_of(places: NDArray[np.int64], offsets: NDArray[np.int64]) -> NDArray[np.int64]:
    """Number the strings in which these places lie, each once."""
    return np.unique(np.searchsorted(offsets, places, "right") - 1)


def replaced(strings: pa.Array, chosen: NDArray[np.int64], others: pa.Array) -> pa.Array:
    """Put the `others` in place of the strings with these numbers."""
    order = np.arange(len(strings))
    order[chosen] = len(strings) + np.arange(len(chosen))
    return pa.concat_arrays([strings, others]).take(order)
