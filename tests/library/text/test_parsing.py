import gzip
import json
import shutil
from itertools import islice

import pytest
import spacy

from harness.shared_data import SHARED_DATA, needs_shared_data
from lexiwright.errors import InputError
from lexiwright.text.parsing import arc_eager, array_pipeline, encoder, loaded
from lexiwright.text.parsing.loaded import LoadedPipeline, parse_of
from lexiwright.text.parsing.parser import current_pipeline, parse_sentences
from lexiwright.text.parsing.pipeline import pipeline_id, pipeline_path
from lexiwright.text.sentences import MAX_SENTENCE_CHARACTERS, single_spaced, split_sentences

SENTENCES = [
    "Growth",
    "Prices didn't fall, and the U.S. dollar (up 2.5%) can't rise forever!",
    "A report came out on Monday that nobody had expected.",
    "What did the bank lend the money for?",
    "Sales rose. Costs fell. Nobody knows why",
    "Manufacturing Output at the café’s suppliers was flat 📉 -- see www.example.org",
]


def sentences_of(text):
    return [single_spaced(text[start:end]) for start, end in split_sentences(text)]


def assert_same_as_spacy(sentences):
    assert current_pipeline().arrays
    ours = parse_sentences(sentences)
    for doc in spacy.load(pipeline_path(), exclude=["ner"]).pipe(sentences):
        expected, parse = parse_of(doc), ours[doc.text]
        for column in ("offsets", "heads", "deps", "tags"):
            assert getattr(parse, column) == getattr(expected, column), doc.text
        # Our lemmas go by word and tag alone. That differs for auxiliaries and for "gon|na".
        content = [t.i for t in doc if t.is_alpha and t.pos_ != "AUX" and t.lower_ == t.norm_]
        assert [parse.lemmas[i] for i in content] == [expected.lemmas[i] for i in content]


def test_the_array_pipeline_gives_spacys_own_parses():
    assert_same_as_spacy(SENTENCES)


@needs_shared_data
def test_the_array_pipeline_gives_spacys_own_parses_of_real_text():
    sentences = []
    for name, documents in (
        ("beige_book", 8),
        ("fed_speeches", 2),
        ("nyt_headlines_2019_2020", 300),
    ):
        with gzip.open(SHARED_DATA / "corpora" / f"{name}.jsonl.gz") as lines:
            for line in islice(lines, documents):
                sentences += filter(None, sentences_of(json.loads(line)["text"]))
    assert len(sentences) > 600
    assert_same_as_spacy(sentences)


def test_the_check_at_loading_needs_every_move_and_a_crossing_arc(monkeypatch):
    moves, labels = set(), []
    advance, parse = arc_eager.States.advance, arc_eager.ArcEager.parse

    def noting_moves(states, made, actions):
        moves.update(made.tolist())
        advance(states, made, actions)

    def noting_labels(*arguments):
        distances, deps = parse(*arguments)
        labels.extend(deps)
        return distances, deps

    monkeypatch.setattr(arc_eager.States, "advance", noting_moves)
    monkeypatch.setattr(arc_eager.ArcEager, "parse", noting_labels)
    assert LoadedPipeline(pipeline_path()).arrays
    assert len(moves) == len(arc_eager.MOVE_LETTERS)
    assert any(array_pipeline.LIFTED_ARC in label for label in labels)


@pytest.mark.parametrize(
    ("module", "name", "value", "cause"),
    [
        (encoder, "LAYER_NORM_EPSILON", 50, "its parses differ"),
        (arc_eager, "MOVE_LETTERS", "", "ValueError"),
    ],
)
def test_spacy_takes_over_from_an_array_pipeline_that_errs_or_fails(
    monkeypatch, caplog, module, name, value, cause
):
    expected = list(map(vars, map(parse_of, spacy.load(pipeline_path()).pipe(SENTENCES))))
    monkeypatch.setattr(module, name, value)
    pipeline = LoadedPipeline(pipeline_path())
    assert pipeline.arrays is None and cause in caplog.text
    assert list(map(vars, pipeline.parse(SENTENCES))) == expected


def test_a_full_vocabulary_is_dropped_without_changing_parses(monkeypatch):
    before, first_pipeline = parse_sentences(SENTENCES), current_pipeline()
    monkeypatch.setattr(loaded, "MAX_REMEMBERED_WORDS", 10)
    after = parse_sentences(SENTENCES)
    assert current_pipeline() is not first_pipeline
    assert list(map(vars, after.values())) == list(map(vars, before.values()))


def test_another_pipeline_works_through_the_setting(tmp_path, monkeypatch):
    expected = parse_sentences(["Prices rose."])["Prices rose."]
    other = spacy.load(pipeline_path(), exclude=["ner", "senter"])
    other.add_pipe("sentencizer", first=True)
    other.meta.update(name="my/health model", version="2.0")
    other.to_disk(tmp_path)
    monkeypatch.setenv("SPACY_MODEL", str(tmp_path))
    assert pipeline_id() == "en_my_health_model-2.0"
    assert current_pipeline().arrays is None
    assert vars(parse_sentences(["Prices rose."])["Prices rose."]) == vars(expected)


def test_the_setting_may_name_an_installed_package(tmp_path, monkeypatch):
    folder = tmp_path / "en_packaged" / "en_packaged-1.0"
    folder.mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    for name in ("config.cfg", "meta.json"):
        shutil.copy(pipeline_path() / name, folder)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("SPACY_MODEL", "en_packaged")
    assert pipeline_path() == folder


def test_a_missing_pipeline_or_parser_is_a_clear_error(tmp_path, monkeypatch):
    monkeypatch.setenv("SPACY_MODEL", "no_such_pipeline")
    with pytest.raises(InputError, match="'no_such_pipeline', which is no spaCy pipeline"):
        pipeline_path()
    spacy.blank("en").to_disk(tmp_path)
    monkeypatch.setenv("SPACY_MODEL", str(tmp_path))
    with pytest.raises(InputError, match="has no parser"):
        current_pipeline()


def test_sentences_break_at_stops_and_empty_lines_but_not_at_abbreviations():
    text = 'Prices\n\nMr. Ray of St. Louis saw U.S. Steel gain 2.5\npercent. "Why?" Nobody knew.'
    assert sentences_of(text) == [
        "Prices",
        "Mr. Ray of St. Louis saw U.S. Steel gain 2.5 percent.",
        '"Why?"',
        "Nobody knew.",
    ]


@pytest.mark.parametrize("text", ["prices rose " * 1000, "x" * 5000], ids=["words", "no spaces"])
def test_text_without_stops_is_cut_into_pieces_and_nothing_is_lost(text):
    pieces = sentences_of(text)
    assert max(map(len, pieces)) <= MAX_SENTENCE_CHARACTERS
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")
