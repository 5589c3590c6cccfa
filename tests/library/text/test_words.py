import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexiwright.text.arrays.word_arrays import Words, split_documents
from lexiwright.text.words import split_words


def test_words_keep_single_inner_hyphens_and_apostrophes():
    text = "Year-end sales didn’t rise--they fell 2.5% at the CAFE\u0301_bar."
    assert "|".join(split_words(text)) == "year-end|sales|didn't|rise|they|fell|2|5|at|the|café|bar"


@settings(max_examples=150)
@given(st.lists(st.text("aBΣİé\u0301 \n\t\u00a0-'’‘“—…_.1") | st.text(), max_size=6))
def test_splitting_in_bulk_equals_the_definition(texts):
    stored = split_documents(pa.chunked_array([texts], pa.string())).to_table()
    words = Words.from_table(stored)
    flat = words.vocabulary.take(words.ids).to_pylist()
    bounds = zip(words.offsets[:-1], words.offsets[1:], strict=True)
    assert [flat[start:end] for start, end in bounds] == [split_words(text) for text in texts]


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string()])
@pytest.mark.parametrize("first", [1, 9, 30])
def test_a_slice_of_a_batch_is_split_as_its_own_texts_are(kind, first):
    texts = [f"Text{'s' * number} fell" for number in range(40)]
    words = split_documents(pa.chunked_array([pa.array(texts, kind).slice(first, 10)]))
    assert words.offsets.tolist() == list(range(0, 21, 2))
    found = words.vocabulary.take(words.ids).to_pylist()
    assert found == " ".join(texts[first : first + 10]).lower().split()
