"""Cutting documents into the smaller texts that an index can be taken over."""

from collections.abc import Sequence

import pandas as pd

from corpus.methods.sentences import split_sentences


def cut_phrases(texts: Sequence[str], phrases: pd.DataFrame, by_concept: bool) -> pd.DataFrame:
    """`document`, `concept` and `text` of the phrases, joined where they overlap.

    So a word counts once, or once for each concept that it describes.
    """
    keys = ["document", "concept"] if by_concept else ["document"]
    phrases = phrases.sort_values([*keys, "start"], ignore_index=True)
    reach = phrases.groupby(keys)["end"].cummax().groupby([phrases[key] for key in keys]).shift()
    joined = phrases.groupby((~(phrases["start"] < reach)).cumsum()).agg(
        {"document": "first", "concept": "first", "start": "min", "end": "max"}
    )
    spans = zip(*(joined[name].tolist() for name in ("document", "start", "end")), strict=True)
    cut = [texts[document][start:end] for document, start, end in spans]
    return joined[["document", "concept"]].assign(text=cut).reset_index(drop=True)


def cut_sentences(texts: Sequence[str]) -> list[str]:
    return [text[start:end] for text in texts for start, end in split_sentences(text)]
