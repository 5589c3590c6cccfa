"""Wildcards and sentence ends hold wherever a lexicon is matched."""

from types import SimpleNamespace

import pyarrow as pa

from corpus import storage
from lexiwright.drift.slices import find_uses
from lexiwright.lexicons.entries import entry_frame
from lexiwright.measures.aspect.scorer import AspectScorer
from lexiwright.measures.scoring import Texts
from lexiwright.text.arrays.matching import Matcher
from lexiwright.text.arrays.training_documents import join_documents
from lexiwright.text.arrays.word_arrays import split_documents

TEXTS = ["They wait for the Fed. Up to now they panicked.", "They are fed up."]


def lexicon(*terms):
    return entry_frame((term, -1, [], []) for term in terms)


def test_drift_finds_wildcards_and_no_phrase_across_a_stop():
    blank = {name: ["", ""] for name in ("title", "date", "time", "source")}
    documents = join_documents([pa.table({"text": TEXTS, **blank})], with_titles=False)
    assert find_uses(documents, lexicon("fed up", "panic*")).entries.tolist() == [1, 0]


def test_a_chunk_without_sentence_ends_derives_them_once(tmp_path):
    files, table = (
        storage.ChunkFiles(SimpleNamespace(folder=tmp_path), ""),
        pa.table({"text": TEXTS}),
    )
    storage.write(table, files.documents)
    storage.write(
        split_documents(table["text"]).to_table().drop_columns("follows_end"), files.words
    )
    assert Matcher(["fed up"]).match(files.read_words())[0].tolist() == [12]
    files.documents.unlink()
    assert Matcher(["fed up"]).match(files.read_words())[0].tolist() == [12]


def test_a_wildcard_makes_a_noun_bad_when_it_rises():
    texts = Texts(["Vandalism increased sharply."])
    starred, exact, other = (
        AspectScorer(lexicon(term)).sums(texts)["total"][0]
        for term in ("vandal*", "vandalism", "x")
    )
    assert starred == exact < 0 <= other
