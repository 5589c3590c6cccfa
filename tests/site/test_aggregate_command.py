import csv
import io
import json

import pytest
from click.testing import CliRunner

from harness.shared_data import SHARED_DATA, needs_shared_data
from lexiwright_site.cli import main


def aggregate(tmp_path, content, *options):
    (tmp_path / "r.csv").write_text(content)
    return CliRunner().invoke(main, ["aggregate", str(tmp_path / "r.csv"), *options])


def rows(result):
    assert result.exit_code == 0, result.output
    return [row[:4] for row in csv.reader(io.StringIO(result.stdout))]


def test_medians_are_exact_and_disputes_are_marked(tmp_path):
    content = "Term;Rating\nnull;0,1\nnull;0,2\ncut;-0,1\ncut;0,1\ncut;\n"
    assert rows(aggregate(tmp_path, content)) == [
        ["term", "score", "ratings", "disputed"],
        ["null", "0.15", "2", "False"],
        ["cut", "0.0", "2", "True"],
    ]


def test_items_are_the_units_where_terms_repeat(tmp_path):
    content = "item,term,rating\n1,ok,4\n1,ok,3\n2,ok,-1\n"
    assert rows(aggregate(tmp_path, content, "--scale", "4"))[1:] == [
        ["ok", "0.875", "2", "False"],
        ["ok", "-0.25", "1", "False"],
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("term,rating\na,0.5\nb,7\n", "r.csv, line 3: the rating 7 is not between -1 and 1"),
        ("term,rating\na,banana\n", "banana"),
        ("term,rating\n,1\n", "line 2: the term is empty"),
        ("term,rating,rater\na,1,x\na,0,x\n", "line 3: 'x' has rated 'a' before"),
        ("term,rating\na,\n", "there are no ratings"),
    ],
)
def test_bad_input_exits_2_and_names_the_place(tmp_path, content, message):
    result = aggregate(tmp_path, content)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@needs_shared_data
def test_real_ratings_agree_with_pandas():
    import pandas as pd

    path = SHARED_DATA / "ratings" / "vader_word_ratings.csv"
    found = rows(CliRunner().invoke(main, ["aggregate", str(path), "--scale", "4"]))[1:]
    expected = pd.read_csv(path).groupby("item")["rating"].median() / 4
    assert [float(row[1]) for row in found] == expected.tolist()


LIKERT = "term,rater,rating\n" + "".join(
    f"{term},r{number},{rating}\n"
    for term, given in {"slump": "121", "boom": "989", "swing": "285"}.items()
    for number, rating in enumerate(given)
)


def test_ratings_with_nothing_below_the_middle_are_a_question(tmp_path):
    asked = aggregate(tmp_path, LIKERT)
    assert (asked.exit_code, "Settle it with --range" in asked.stderr) == (2, True)
    settled = aggregate(tmp_path, LIKERT, "--range", "1", "9")
    assert rows(settled)[1:] == [
        ["slump", "-1.0", "3", "False"],
        ["boom", "1.0", "3", "False"],
        ["swing", "0.0", "3", "True"],
    ]
    assert "Scale: 1 to 9" in settled.stderr and "4 negative, 1 neutral" in settled.stderr
    assert aggregate(tmp_path, LIKERT, "--range", "1", "9", "--scale", "9").exit_code == 2
    assert CliRunner().invoke(main, ["agreement", str(tmp_path / "r.csv")]).exit_code == 0


def test_agreement_checks_ratings_against_a_given_scale(tmp_path):
    (path := tmp_path / "r.csv").write_text("term,rating\nup,3\nup,4\ndown,-2\ndown,-4\n")

    def agreement(*options):
        return CliRunner().invoke(main, ["agreement", str(path), "--json", *options])

    assert json.loads(agreement("--scale", "4").stdout) == pytest.approx(
        json.loads(agreement().stdout)
    )
    refused = agreement("--scale", "3")
    assert refused.exit_code == 2
    assert "line 3: the rating 4 is not between -3 and 3" in refused.stderr


def test_a_term_is_one_in_any_case(tmp_path):
    content = "term,rater,rating\nSlump,r1,-1\nslump,r2,-0.5\nslump,r3,-0.7\n"
    assert rows(aggregate(tmp_path, content))[1:] == [["slump", "-0.7", "3", "False"]]
