from dataclasses import replace

import numpy as np
import pytest

from harness.newsroom import SCORES, as_documents, reports
from harness.shared_data import SHARED_DATA, needs_shared_data
from lexiwright.drift import slice_vectors
from lexiwright.drift.index import drift_weighted_index
from lexiwright.drift.measuring import measure_drift
from lexiwright.drift.settings import DriftSettings
from lexiwright.errors import InputError
from lexiwright.formats.documents.reader import read_documents
from lexiwright.formats.reading import Reading
from lexiwright.lexicons.entries import entry_frame
from lexiwright.lexicons.files.reader import read_lexicon
from lexiwright.text.arrays.training_documents import Documents, join_documents

ENTRIES = entry_frame((term, score, [], []) for term, score in (SCORES | {"unseen": 1}).items())
SETTINGS = DriftSettings(least_words=1000)


def drift_of(documents, entries=ENTRIES, settings=SETTINGS):
    return measure_drift(documents, entries, settings, lambda _: None)


def test_sentiment_is_a_difference_of_cosines_without_the_word_itself():
    documents = as_documents(reports(years=[2016]))
    words = np.array(documents.vocabulary)[documents.words.ids]
    terms = list(SCORES)
    at = np.flatnonzero(np.isin(words, terms))
    counts = np.zeros((len(terms), len(documents.vocabulary)))
    for position in at:
        for near in range(max(0, position - 5), min(len(words), position + 6)):
            if near != position and documents.owners[near] == documents.owners[position]:
                counts[terms.index(words[position]), documents.words.ids[near]] += 1
    background = np.bincount(documents.words.ids) ** 0.75
    ratios = counts / counts.sum(axis=1, keepdims=True) / (background / background.sum())
    vectors = np.log(ratios.clip(1))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    positive, negative = vectors[1:6].mean(axis=0), vectors[6:].mean(axis=0)
    expected = vectors[0] @ (
        positive / np.linalg.norm(positive) - negative / np.linalg.norm(negative)
    )

    codes, signs = np.array([terms.index(w) for w in words[at]]), np.repeat([1, -1], 6)
    rng = np.random.default_rng(0)
    contexts = slice_vectors.Contexts(documents, at, np.ones_like(at), codes, signs, rng)
    assert contexts.sentiment(np.arange(len(documents)))[0] == pytest.approx(expected, rel=1e-5)


def test_a_word_turns_in_one_source_and_a_thin_slice_is_named():
    rows = reports() + reports(source="Wire", turning="") + reports([2020], per_year=3)
    documents = as_documents([*rows, {"text": "solid but undated"}])
    drift = drift_of(documents)
    top = drift.words.iloc[0]
    assert (top["term"], top["source"], top["since"]) == ("solid", "Bulletin", "2018")
    assert top["drifted"] and top["before"] > 0 > top["after"]
    assert not drift.words.query("source == 'Wire'")["drifted"].any()
    assert "Bulletin 2020 (108 words)" in drift.slices.warnings(SETTINGS)[0]
    assert "2020" not in {*drift.series["period"], *drift.groups["period"]}
    assert "unseen" not in set(drift.series["term"])
    bands = drift.groups.groupby("group")
    assert bands["low"].min()["Positive words"] > bands["high"].max()["Negative words"]
    assert drift_of(documents).series.equals(drift.series)


def test_the_index_is_weighted_only_by_earlier_periods():
    documents = as_documents(reports())
    index = drift_weighted_index(documents, ENTRIES, drift_of(documents), "year")
    by_hand = [
        -sum(SCORES.get(word, 0) for row in reports()[at : at + 60] for word in row["text"].split())
        for at in range(0, 240, 60)
    ]
    assert (index["plain"] * index["words"]).tolist() == pytest.approx(by_hand)
    extra = (index["value"] - index["plain"]).tolist()
    # The word turns in 2018, which can be known only in 2019.
    assert extra[:2] == [0, 0]
    assert extra[3] > 0.005 > 2 * abs(extra[2])


def test_too_little_text_is_said():
    with pytest.raises(InputError, match="two slices of 20,000 words"):
        drift_of(as_documents(reports()), settings=DriftSettings())
    with pytest.raises(InputError, match="6 positive and 0 negative words"):
        drift_of(as_documents(reports()), ENTRIES[:6])


def test_only_the_commonest_words_are_thinned(monkeypatch):
    monkeypatch.setattr(slice_vectors, "MOST_USES", 1100)
    words = np.repeat([0, 1, 2], [100, 5000, 9000])
    kept = np.bincount(words[slice_vectors._thin(words, np.random.default_rng(0))])
    assert kept[0] == 100
    assert kept[1:] == pytest.approx([500, 500], rel=0.15)


def test_two_switched_words_are_found_and_shuffled_dates_are_quiet():
    rows, switch = reports(turning=""), {"gain": "loss", "loss": "gain"}
    for row in (row for row in rows if row["date"] >= "2018"):
        row["text"] = " ".join(switch.get(word, word) for word in row["text"].split())
    switched = as_documents(rows)
    top = drift_of(switched).words[:2].set_index("term")
    assert top["drifted"].all() and set(top["since"]) == {"2018"}
    assert top.loc["gain", "change"] < 0 < top.loc["loss", "change"]

    dates = np.random.default_rng(0).permutation(switched.table["date"].to_numpy())
    assert drift_of(Documents(switched.table.assign(date=dates), switched.words)).drifted == []


@needs_shared_data
def test_switched_contexts_are_found_in_real_text_and_shuffled_dates_are_quiet():
    reading = Reading("beige_book.jsonl.gz", {"since": "2012-01-01", "until": "2019-12-31"})
    batches = read_documents(SHARED_DATA / "corpora/beige_book.jsonl.gz", reading)
    real = join_documents((batch.documents for batch in batches), with_titles=False)
    entries = read_lexicon(SHARED_DATA / "lexicons/lmd.csv").entries
    first, second = map(real.vocabulary.index, ("improved", "declined"))
    ids, is_late = real.words.ids.copy(), (real.table["date"] >= "2016").to_numpy()[real.owners]
    ids[is_late & (real.words.ids == first)] = second
    ids[is_late & (real.words.ids == second)] = first
    switched = Documents(real.table, replace(real.words, ids=ids))
    drift = drift_of(switched, entries, DriftSettings())
    assert set(drift.drifted[:2]) == {"improved", "declined"}
    assert drift.words["since"][:2].tolist() == ["2016", "2016"]

    dates = np.random.default_rng(0).permutation(real.table["date"].to_numpy())
    shuffled = Documents(real.table.assign(date=dates), switched.words)
    assert drift_of(shuffled, entries, DriftSettings()).drifted == []
