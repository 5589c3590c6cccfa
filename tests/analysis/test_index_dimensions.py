"""Indices, charts and passages speak in the terms of their lexicon's dimension."""

import pytest
from click.testing import CliRunner

from analysis.shared.results import exports
from analysis.word_lists.versions import current_version
from lexiwright.dimensions import STANCE, UNCERTAINTY
from lexiwright_site.cli import main
from studies.errors import Refused
from studies.setting_up import change_dimension

MINUTES = [
    {"date": "2020-01-05", "text": "A cut is due. Inflation fell."},
    {"date": "2020-02-05", "text": "A hike is due. Inflation rose."},
]
WORDS = {"hike": 0.6, "cut": -0.3}


@pytest.fixture
def stance(lab):
    current_version(lab.team.study)
    change_dimension(lab.team.admin, STANCE)
    lab.researcher.refresh_from_db()
    lab.team.import_documents(MINUTES)
    return lab.lexicon("Ours", WORDS, dimension=STANCE)


def test_a_chart_of_pessimism_says_which_way_is_bad(lab):
    lab.team.import_documents(MINUTES)
    analysis = lab.run("index", lexicons=[lab.lexicon("Ours", WORDS)])
    assert "Higher is worse news." in str(exports.exhibits_of(analysis))


def test_a_stance_lexicon_gives_hawkishness_and_never_speaks_of_sentiment(lab, stance):
    analysis = lab.run("index", lexicons=[stance])
    table = lab.table(analysis, "index")
    assert table["hawkishness"].tolist() == pytest.approx([-0.05, 0.1])
    assert table["hawkish_matches"].tolist() == [0, 1]
    assert str(analysis) == "Hawkishness by month: Ours"
    said = str([each | {"key": ""} for each in exports.exhibits_of(analysis)]).lower()
    assert "higher is more hawkish" in said
    assert not [word for word in ("pessimis", "positive", "negative") if word in said]
    client = lab.team.client(lab.researcher)
    assert "up, toward hawkish" in client.get(lab.team.url("analysis-point", analysis.pk)).text
    form = client.get(lab.team.url("new-analysis", "returns")).text
    assert 'value="intensity" selected>Hawkishness' in form and "pessimism" not in form


def test_the_aspect_measure_needs_no_lexicon_and_starts_from_the_dimensions_lists(lab, stance):
    lab.team.study.concepts.filter(term="inflation").update(polarity=1)
    low, high = lab.table(lab.run("index", measure="aspect"), "index")["aspect"]
    assert low < 0 < high
    client, sent = lab.team.client(lab.researcher), {"text": "Inflation rose.", "measure": "aspect"}
    scored = client.post(lab.team.url("api-score"), sent, "application/json").json()
    assert (scored["measure"], scored["value"]) == ("Aspect hawkishness", 0.5)
    assert "Dovish indicator" in client.get(lab.team.url("word-lists")).text


def test_dimensions_are_not_mixed(lab, stance):
    tone = lab.lexicon("Tone", WORDS)
    doubt = lab.lexicon("Doubt", {"due": 1}, dimension=UNCERTAINTY)
    for kind, parameters, message in [
        ("coverage", {"lexicons": [stance, tone]}, "cannot be compared"),
        ("index", {"lexicons": [stance], "measure": "pessimism"}, "no measure of stance"),
        ("index", {"lexicons": [doubt], "measure": "net-tone"}, "no measure of uncertainty"),
        ("index", {"lexicons": [tone], "measure": "aspect"}, "which is for stance"),
        ("index", {}, "lexicons: This field is required"),
        ("drift", {"lexicons": [doubt]}, "two-sided"),
    ]:
        with pytest.raises(Refused, match=message):
            lab.run(kind, **parameters)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("", "positive,negative,date\n1,4,-0.25,"),
        ("--dimension stance", "hawkish_matches,dovish_matches,date\n1,4,0.25,"),
        (
            "--dimension uncertainty",
            "uncertain_matches,date\n1,4,0.25,",
        ),
        ("--dimension stance --measure pessimism", "no measure of stance"),
        ("--dimension mood", "There is no dimension"),
    ],
)
def test_score_takes_a_dimension(tmp_path, monkeypatch, options, said):
    monkeypatch.chdir(tmp_path)
    low = 0 if "uncertainty" in options else -1
    (tmp_path / "c.csv").write_text("text\nA hike is due\n")
    (tmp_path / "l.csv").write_text(f"term,score\nhike,1\ncut,{low}\n")
    assert said in CliRunner().invoke(main, f"score c.csv --lexicon l.csv {options}").output


def test_a_file_that_records_its_dimension_needs_no_option_and_allows_no_other(tmp_path):
    def run(*options):
        return CliRunner().invoke(main, ["score", str(corpus), "--lexicon", str(lexicon), *options])

    (corpus := tmp_path / "c.csv").write_text("text\nA hike is due\n")
    (lexicon := tmp_path / "l.csv").write_text(
        f"term,score,dimension\nhike,1,{STANCE.description}\ncut,-1,\n"
    )
    assert "\n1,4,0.25," in run().stdout
    assert "not sentiment. Leave out --dimension." in run("--dimension", "sentiment").output
