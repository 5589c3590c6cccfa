"""Latent Dirichlet allocation by Gibbs sampling."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import tomotopy
from scipy import sparse

from lexiwright.cores import cores, other_processes
from lexiwright.text.arrays.training_documents import count_pairs
from lexiwright.topics.settings import TopicSettings
from lexiwright.topics.stems import COHERENT_WORDS, Stems

# Griffiths and Steyvers (2004): α = 50/K, and η = 0.1 or, with many stems, 200/V.
ALPHA_SUM, ETA_SUM, LARGEST_ETA = 50, 200, 0.1
SAMPLES, ITERATIONS_APART = 5, 10
COHERENT_SPAN = 50
# Words times iterations below which starting a process takes longer than the chain.
WORTH_A_PROCESS = 30_000_000


@dataclass(frozen=True)
class Chain:
    """Words assigned to each topic, by document and by stem, as means over the last samples."""

    by_document: sparse.csr_array
    by_stem: np.ndarray
    coherence: np.ndarray
    perplexity: float

    def save(self, path: Path) -> None:
        """Write the chain to a file, for another process to load."""
        rows = self.by_document
        with path.open("wb") as file:
            np.savez(
                file,
                data=rows.data,
                indices=rows.indices,
                indptr=rows.indptr,
                by_stem=self.by_stem,
                coherence=self.coherence,
                perplexity=self.perplexity,
            )

    @classmethod
    def load(cls, path: Path) -> "Chain":
        """Read a chain that `save` wrote."""
        with np.load(path) as saved:
            shape = len(saved["indptr"]) - 1, len(saved["coherence"])
            rows = sparse.csr_array((saved["data"], saved["indices"], saved["indptr"]), shape)
            return cls(rows, saved["by_stem"], saved["coherence"], float(saved["perplexity"]))


def new_model(stems: Stems, topics: int, seed: int, chain: int) -> tomotopy.LDAModel:
    """Make an empty sampler with fixed priors, and a seed of this chain's own."""
    # Zero would make the library draw a seed of its own.
    own_seed = int(np.random.default_rng([seed, chain]).integers(1, 2**31))
    eta = min(LARGEST_ETA, ETA_SUM / len(stems.names))
    model = tomotopy.LDAModel(k=topics, alpha=ALPHA_SUM / topics, eta=eta, seed=own_seed)
    model.optim_interval = 0  # Or the library would re-estimate α.
    return model


def sample_chain(
    stems: Stems,
    topics: int,
    chain: int,
    settings: TopicSettings,
    report: Callable[[float], None] = lambda _: None,
) -> Chain:
    """Sample one chain on one thread, as only then does a seed fix the result."""
    model = new_model(stems, topics, settings.seed, chain)
    for words in stems.for_training():
        model.add_doc(words)
    owners, ids = stems.owners[~stems.is_held_out], stems.ids[~stems.is_held_out]
    by_document = sparse.csr_array((stems.documents, topics), dtype=np.float32)
    by_stem = np.zeros((topics, len(stems.names)), np.float32)
    sampled = range(settings.iterations, settings.iterations // 2, -ITERATIONS_APART)[:SAMPLES]
    for done in range(1, settings.iterations + 1):
        # One at a time: the library holds the interpreter's lock, and a job must renew its lease.
        model.train(1, workers=1)
        if done in sampled:
            assigned = np.concatenate([document.topics for document in model.docs])
            by_document += count_pairs(owners, assigned, by_document.shape) / len(sampled)
            by_stem += count_pairs(assigned, ids, by_stem.shape).toarray() / len(sampled)
        report(done / settings.iterations)
    perplexity = _perplexity(stems, by_document, by_stem, model.eta)
    return Chain(by_document, by_stem, coherence(stems, by_stem), perplexity)


def sample_chains(
    stems: Stems, settings: TopicSettings, report: Callable[[float], None]
) -> list[Chain]:
    """Sample all of `settings.runs`, on several cores where that pays.

    Only this process's share of them reports progress.
    """
    is_long = len(stems.ids) * settings.iterations > WORTH_A_PROCESS
    workers = min(len(settings.runs), cores()) if is_long else 1
    own = settings.runs[::workers]

    def report_chain(done: int, fraction: float) -> None:
        report((done + fraction) / len(own))

    with other_processes(max(1, workers - 1)) as pool:
        others = {
            run: pool.submit(sample_chain, stems, *run, settings)
            for run in settings.runs
            if run not in own
        }
        chains = {
            run: sample_chain(stems, *run, settings, partial(report_chain, done))
            for done, run in enumerate(own)
        }
        return [chains.get(run) or others[run].result() for run in settings.runs]


def coherence(stems: Stems, by_stem: np.ndarray) -> np.ndarray:
    """Give the mean normalised PMI of the pairs among each topic's top stems, from −1 to 1.

    Two stems meet if they share a stretch of a document. The library's sliding window holds the
    interpreter's lock for longer than a job's lease once there are a few million words.
    """
    place = np.arange(len(stems.ids)) - np.searchsorted(stems.owners, stems.owners)
    stretches = np.cumsum(place % COHERENT_SPAN == 0) - 1
    size = stretches[-1] + 1
    present = count_pairs(stems.ids, stretches, (len(stems.names), size)).sign()
    first, second = np.triu_indices(COHERENT_WORDS, 1)
    scores = []
    for counts in by_stem:
        top = present[np.argsort(-counts, kind="stable")[:COHERENT_WORDS]]
        shares = (top @ top.T).toarray().astype(float) / size
        joint, alone = shares[first, second].clip(1e-12, 1 - 1e-12), shares.diagonal()
        scores.append(np.mean(np.log(joint / (alone[first] * alone[second])) / -np.log(joint)))
    return np.array(scores)


def _perplexity(
    stems: Stems, by_document: sparse.csr_array, by_stem: np.ndarray, eta: float
) -> float:
    """Of words that the sampler never saw. On those it saw, more topics would always win."""
    owners, ids = stems.owners[stems.is_held_out], stems.ids[stems.is_held_out]
    theta = by_document[owners].toarray() + ALPHA_SUM / len(by_stem)
    phi = (by_stem + eta) / (by_stem + eta).sum(axis=1, keepdims=True)
    chances = (theta * phi.T[ids]).sum(axis=1) / theta.sum(axis=1)
    return float(np.exp(-np.log(chances, dtype=float).mean()))
