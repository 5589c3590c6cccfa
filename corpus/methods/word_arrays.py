"""Many documents' words as integers, split once at import and read by every analysis."""

from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from corpus.methods.words import split_words


@dataclass(frozen=True)
class Words:
    """Document i has the words `vocabulary[ids[offsets[i]:offsets[i + 1]]]`."""

    vocabulary: pa.Array
    ids: NDArray[np.int32]
    offsets: NDArray[np.int64]

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.offsets)

    def to_table(self) -> pa.Table:
        """One row of three lists, which reads back without decoding a string per word."""
        columns = {"vocabulary": self.vocabulary, "ids": self.ids, "offsets": self.offsets}
        return pa.table(
            {
                name: pa.ListArray.from_arrays([0, len(values)], values)
                for name, values in columns.items()
            }
        )

    @classmethod
    def from_table(cls, table: pa.Table) -> "Words":
        vocabulary, ids, offsets = (
            table[name][0].values for name in ("vocabulary", "ids", "offsets")
        )
        return cls(vocabulary, ids.to_numpy(), offsets.to_numpy())


def split_documents(texts: pa.ChunkedArray) -> Words:
    """Equal to `split_words` on each text.

    No word spans white space, so Arrow cuts there and the exact definition runs only once per
    distinct piece.
    """
    pieces = pc.ascii_split_whitespace(texts.combine_chunks())
    encoded = pieces.flatten().dictionary_encode()
    words_of_piece = [split_words(piece) for piece in encoded.dictionary.to_pylist()]
    flat = pa.array(chain.from_iterable(words_of_piece), pa.string()).dictionary_encode()
    bounds = np.cumsum([0, *map(len, words_of_piece)], dtype=np.int32)
    ids_of_piece = pa.ListArray.from_arrays(bounds, flat.indices).take(encoded.indices)
    offsets = ids_of_piece.offsets.to_numpy()[pieces.offsets.to_numpy()]
    return Words(flat.dictionary, ids_of_piece.flatten().to_numpy(), offsets.astype(np.int64))
