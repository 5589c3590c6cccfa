"""Finding topics, and what people read about them."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from lexiwright.text.arrays.training_documents import Documents
from lexiwright.topics.lda import Chain, sample_chains
from lexiwright.topics.model import TopicModel
from lexiwright.topics.settings import TopicSettings
from lexiwright.topics.stemming import stem

LISTED_WORDS, NAMING_WORDS, EXAMPLES = 15, 3, 3


def find_topics(
    documents: Documents, settings: TopicSettings, report: Callable[[float], None]
) -> TopicModel:
    """Stem the documents, sample every chain and describe the best.

    A study takes the same three steps, with each chain on whichever worker is free.
    """
    stems = stem(documents, settings)
    return describe_topics(
        documents, stems.names, sample_chains(stems, settings, report), settings.topics
    )


def describe_topics(
    documents: Documents, stems: np.ndarray, chains: Sequence[Chain], topics: int
) -> TopicModel:
    """Keep the chain with this many topics that predicts unseen words best.

    Topics of different chains do not correspond, so they cannot be averaged. The others show how
    stable a topic is: the cosine of its word counts to their closest topic.
    """
    rivals = [chain for chain in chains if len(chain.coherence) == topics]
    best, *others = sorted(rivals, key=lambda chain: chain.perplexity)
    sizes = best.by_stem.sum(axis=1, dtype=float)
    by_size = np.argsort(-sizes, kind="stable")
    counts = best.by_stem[by_size]
    words = [stems[np.argsort(-row, kind="stable")[:LISTED_WORDS]] for row in counts]
    closest = [(_unit(counts) @ _unit(other.by_stem).T).max(axis=1) for other in others]
    table = pd.DataFrame(
        {
            "topic": np.arange(1, topics + 1),
            "name": [" ".join(top[:NAMING_WORDS]) for top in words],
            "share": sizes[by_size] / sizes.sum(),
            "coherence": best.coherence[by_size],
            "stability": np.mean(closest, axis=0).round(4) if others else np.nan,
            "words": [" ".join(top) for top in words],
        }
    )
    cells = sparse.coo_array(best.by_document[:, by_size].sorted_indices())
    assignments = pd.DataFrame({"document": cells.row, "topic": cells.col + 1, "words": cells.data})
    choices = pd.DataFrame(
        [(len(c.coherence), c.coherence.mean(), c.perplexity, c is best) for c in chains],
        columns=["topics", "coherence", "perplexity", "kept"],
    ).sort_values("topics", kind="stable", ignore_index=True)
    return TopicModel(table, _examples(documents, assignments), assignments, choices)


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows.astype(float), axis=1, keepdims=True).clip(1e-12)


def _examples(documents: Documents, assignments: pd.DataFrame) -> pd.DataFrame:
    """The documents most given to each topic. The added words keep very short ones from winning."""
    lengths = np.bincount(assignments["document"], assignments["words"])
    ranked = assignments.assign(fit=assignments["words"] / (lengths[assignments["document"]] + 10))
    ranked = ranked.sort_values("fit", ascending=False, kind="stable")
    top = ranked.groupby("topic").head(10 * EXAMPLES).join(documents.table, on="document")
    top = top.drop_duplicates(["topic", "excerpt"]).groupby("topic").head(EXAMPLES)
    top = top.sort_values("topic", kind="stable", ignore_index=True)
    return top[["topic", "date", "excerpt"]]
