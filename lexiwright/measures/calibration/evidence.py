"""What labelled texts hold of a lexicon, counted once for all the fits that follow."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from lexiwright.languages import ENGLISH
from lexiwright.lexicons.entries import entry_frame, exceptions_of, language_of
from lexiwright.lexicons.inflected_forms import with_forms
from lexiwright.lexicons.pairs import pair_name, pairs_of
from lexiwright.measures.aspect.scorer import AspectScorer
from lexiwright.measures.aspect.texts import opinions_in
from lexiwright.measures.calibration.scorer import CalibratedScorer
from lexiwright.measures.calibration.vocabulary import are_plain, are_telling, stems_of
from lexiwright.measures.scoring import Texts, WordScorer, matcher_for, spell_out
from lexiwright.text.arrays.matching import NO_MATCH
from lexiwright.text.arrays.training_documents import count_pairs
from lexiwright.text.arrays.word_arrays import Words

LEAST_FOR_PHRASE = 5


@dataclass(frozen=True)
class Evidence:
    """Each sparse table has a row for each text, and a column for each row of the frame before it.

    `words` lists the lexicon's entries and then the words that it lacks: `term`, `forms`,
    `is_listed`, `is_open` to change, the `family` that shares a change, and its `start`, which is
    what it adds under the measure. `phrases` has `term`, and the rows in `words` of its
    `first` and `second` word, or −1. `pairs` has `term`, `concept`, `way`, `start` and `is_listed`.
    """

    words: pd.DataFrame
    in_words: sparse.csr_array
    phrases: pd.DataFrame
    in_phrases: sparse.csr_array
    pairs: pd.DataFrame
    in_pairs: sparse.csr_array
    opinions: np.ndarray
    """What each text's opinions add before the fit."""
    lengths: np.ndarray


def count_evidence(texts: Texts, entries: pd.DataFrame, original: WordScorer) -> Evidence:
    """Count in each text what a fit may score. `original` scores them with the entries."""
    strings = open_text = texts.strings.to_pylist()
    listed = _listed(entries, original)
    pairs, in_pairs, opinions = _pairs(texts, original, dict(pairs_of(entries)))
    if isinstance(original, AspectScorer):
        # Without an entry, the scorer would strike nothing out.
        some = entry_frame([("-", 0, [], [])])
        open_text = CalibratedScorer(some, lists=original.lists).open_text(texts)
    opened = Texts(open_text)
    spellings = opened.words.vocabulary.to_pylist()
    is_plain, is_telling = are_plain(spellings, strings), are_telling(spellings)
    spelled = spell_out(listed)
    found = matcher_for(listed, spelled).whole_matches(spellings)
    is_new = is_plain & is_telling & (found == NO_MATCH)
    new = entry_frame((word, 0, [], []) for word in np.array(spellings, object)[is_new])
    words = pd.concat([listed, new.assign(is_listed=False)], ignore_index=True)
    hits = WordScorer(words).find(opened)
    in_words = count_pairs(hits.texts, hits.entries, (len(strings), len(words)))
    rows = np.append(spelled.index, NO_MATCH)[found]
    rows[is_new] = len(listed) + np.arange(len(new))
    phrases, in_phrases = _phrases(opened.words, is_plain, is_telling, rows)
    is_free = ~phrases["term"].isin(spelled["term"]).to_numpy()
    return Evidence(
        _in_families(words, language_of(entries)),
        in_words,
        phrases[is_free].reset_index(drop=True),
        in_phrases[:, is_free],
        pairs,
        in_pairs,
        opinions,
        texts.words.lengths.clip(1),
    )


def _listed(entries: pd.DataFrame, original: WordScorer) -> pd.DataFrame:
    """The entries with their forms, each scored with what it adds under the measure."""
    scores = entries["score"].to_numpy(float)
    reach = max(np.abs(scores).max(initial=0), 1)
    adds = original.scores[: len(entries)]
    listed = with_forms(entries)[["term", "categories", "forms"]].assign(
        score=adds if isinstance(original, AspectScorer) else scores / reach
    )
    # A file cannot name what a wildcard must leave alone, but a score of 0 does the same.
    spared = exceptions_of(entries)
    zeros = entry_frame((term, 0, [], []) for term in spared)
    return pd.concat([listed, zeros], ignore_index=True).assign(is_listed=True)


def _in_families(words: pd.DataFrame, language: str) -> pd.DataFrame:
    """A new word is never of a listed word's family: whoever rated "costly" did not rate "cost"."""
    stems = stems_of(words["term"].tolist()) if language == ENGLISH else words["term"]
    words = words.assign(family=words.assign(stem=stems).groupby(["stem", "is_listed"]).ngroup())
    # A stop word that people found neutral stays so.
    is_open = are_telling(words["term"].tolist()) | (words["score"] != 0)
    return words.rename(columns={"score": "start"}).assign(is_open=is_open)


def _phrases(
    words: Words, is_plain: np.ndarray, is_telling: np.ndarray, rows: np.ndarray
) -> tuple[pd.DataFrame, sparse.csr_array]:
    """Two plain words that often stand together, and each tell something or turn the other."""
    owners = np.arange(len(words.lengths)).repeat(words.lengths)
    first, second = words.ids[:-1].astype(np.int64), words.ids[1:]
    spellings = np.array(words.vocabulary.to_pylist(), object)
    can_lead = is_telling | np.isin(spellings, ("no", "not"))
    can_follow = is_telling | np.isin(spellings, ("out", "back", "over"))
    is_phrase = (is_plain & can_lead)[first] & (is_plain & can_follow)[second]
    is_phrase &= (owners[:-1] == owners[1:]) & ~words.follows_end[1:]
    codes, own = np.unique((first * len(spellings) + second)[is_phrase], return_inverse=True)
    counts = count_pairs(owners[1:][is_phrase], own, (len(words.lengths), len(codes)))
    is_common = counts.sign().sum(axis=0) >= LEAST_FOR_PHRASE
    first, second = np.divmod(codes[is_common], max(len(spellings), 1))
    terms = pd.Series(spellings[first] + " " + spellings[second], dtype="str")
    phrases = pd.DataFrame({"term": terms, "first": rows[first], "second": rows[second]})
    return phrases, counts[:, is_common]


def _pairs(
    texts: Texts, scorer: WordScorer, listed: dict[str, float]
) -> tuple[pd.DataFrame, sparse.csr_array, np.ndarray]:
    """The concepts that rise or fall, how strongly in each text, and what all opinions add."""
    totals, found = np.zeros(len(texts.strings)), []
    if isinstance(scorer, AspectScorer):
        concepts = {concept.term for concept in scorer.lists.concepts}
        for sentence, opinions in opinions_in(texts, scorer.finder):
            for opinion in map(scorer.settled, opinions):
                totals[sentence.document] += scorer.weight(opinion) * scorer.counts(opinion)
                if opinion.pair and opinion.term in concepts:
                    name, usual = pair_name(*opinion.pair), opinion.polarity * opinion.direction
                    usual = max(usual, scorer.dimension.lowest)
                    start = listed.get(name, usual if opinion.rated is None else opinion.rated)
                    factor = opinion.factor
                    factor *= scorer.dimension.is_two_sided or factor > 0
                    found.append(
                        (name, opinion.term, opinion.direction, start, sentence.document, factor)
                    )
    rows = pd.DataFrame(found, columns=["term", "concept", "way", "start", "text", "factor"])
    rows = rows.astype({"way": int, "start": float, "text": int, "factor": float})
    pairs = rows.drop_duplicates("term", ignore_index=True).drop(columns=["text", "factor"])
    places = (rows["text"], pd.factorize(rows["term"])[0])
    in_pairs = sparse.csr_array((rows["factor"], places), shape=(len(totals), len(pairs)))
    return pairs.assign(is_listed=pairs["term"].isin(listed)), in_pairs, totals
