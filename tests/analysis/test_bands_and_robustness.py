"""A release's index has a band, and its variants are what making those lexicons would give."""

import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from analysis import analyses
from analysis.kinds.robustness.layout import worst_cases, worst_first
from analysis.shared.results import exports
from annotation.queue.answers import Action
from annotation.queue.work import work
from lexicon.releases.making import begin_release, make_release, usual_choices
from lexicon.releases.ratings import ratings_of
from studies import people
from studies.models import Stage

RATINGS = {
    "weak": [-0.9, -0.7, -0.6, -0.5, -0.3, -0.2],
    "very weak": [0.3, 0.2, -1, -0.9, -0.9, -0.8],
    "strong": [0.1, 0.9, 0.4, 1, 0.7, 0.6],
    "=null": [0.1, 0.2, 0.2, 0.3, 0.1, 0.8],
    **{2 * letter: [0.1, 0.3, 0.2, 0.2, 0.4, 0.1] for letter in "abcdefghi"},
}
MONTHS = pd.date_range("2018-01-01", periods=30, freq="MS").strftime("%Y-%m-%d")


@pytest.fixture
def release(lab):
    team, random = lab.team, np.random.default_rng(0)
    team.amend(ratings_per_term=6)
    for number, annotator in enumerate(team.annotators[:6]):
        people.change_member(team.admin, annotator, group="experts" if number < 2 else "lay")
    team.add(*RATINGS, screened=True)
    for place, annotator in enumerate(team.annotators[:6]):
        cards = work(annotator, Stage.RATING, prefetch=len(RATINGS)).cards
        answers = [Action(c["task"], c["turn"], value=RATINGS[c["term"]][place]) for c in cards]
        work(annotator, Stage.RATING, answers)
    team.review("very weak", ["keep"] * 5)
    words = [*RATINGS, "weaker", "tea", "demand rose"]
    team.import_documents(
        {"date": date, "section": section, "text": ". ".join(random.choice(words, 40))}
        for date in MONTHS
        for section in ("East", "")
    )
    return make_release(team.admin)


def test_a_band_from_few_raters_says_why_it_is_wide(lab, release):
    experts = begin_release(
        lab.team.admin, replace(usual_choices(release.study), groups=["experts"])
    )
    assert "has only 2 raters" in lab.notes(lab.run("index", lexicons=[experts.lexicon.pk]))
    assert "widens" not in lab.notes(lab.run("index", lexicons=[release.lexicon.pk]))


def test_the_band(lab, release):
    lexicons = [release.lexicon.pk, lab.lexicon("Imported", {"weak": -1})]
    analysis = lab.run("index", lexicons=lexicons)
    table = lab.table(analysis, "index")
    own, imported = table[:30], table[30:]
    for name in ("pessimism", "standardised", "smoothed"):
        assert (own[f"{name}_low"] < own[name]).all() and (own[name] < own[f"{name}_high"]).all()
        assert imported[f"{name}_low"].isna().all()
    assert "if other raters like these" in lab.notes(analysis)
    assert b"mark-area" in exports.export(analysis, "pessimism.svg")
    assert analyses.repetition(lab.finish(analyses.run_again(lab.researcher, analysis)))["is_same"]

    # Each document is one month of one section, so the two ways to its band must agree.
    options = {"lexicons": lexicons[:1], "group": "section", "measure": "net-tone"}
    options |= {"weights": "scores", "smoothing": 1}
    grouped = lab.table(lab.run("index", **options), "index").sort_values(
        ["month", "words", "net_tone"]
    )
    each = lab.table(lab.run("index", by="document", **options), "index")
    each = each.sort_values(["date", "words", "net_tone"])
    assert each["net_tone_low"].tolist() == pytest.approx(grouped["net_tone_low"].tolist())

    signs = lab.run("index", lexicons=lexicons[:1], measure="net-tone", scale="raw")
    ends = lab.table(signs, "index")[["net_tone_low", "smoothed_low", "standardised_low"]]
    assert ends.count().tolist() == [0, 0, 30]
    assert "Only the standardised index" in lab.notes(signs)
    assert b"mark-area" not in exports.export(signs, "net-tone.svg")

    share = lab.run("index", lexicons=lexicons[:1], measure="share")
    assert "has no band. A share of words" in lab.notes(share)
    (release.folder / "replication.zip").unlink()
    assert "has no band. The stored replication.zip" in lab.notes(lab.run("index", **options))


def test_each_variant_is_what_its_lexicon_would_give(lab, release):
    outcome = lab.series("Output", MONTHS, np.random.default_rng(1).normal(size=30))
    model = {"outcomes": [outcome], "lags": [1]}
    regression = lab.run("regression", lexicons=[release.lexicon.pk], **model)
    client = lab.team.client(lab.researcher)
    assert b"Check robustness" in client.get(regression.get_absolute_url()).content
    started = client.post(lab.team.url("api-analysis-robustness", regression.pk)).json()
    checked = lab.finish(lab.team.study.analyses.get(pk=started["id"]))
    table = lab.table(checked, "robustness").set_index("variant")
    assert table["correlation"][1:].is_monotonic_increasing
    assert table["check"].value_counts()[["rater", "group"]].tolist() == [6, 2]

    assert "group of fewer than 3" in lab.notes(checked)
    assert "raters.csv" not in zipfile.ZipFile(release.folder / "replication.zip").namelist()

    ratings = ratings_of(release)
    scores = ratings.groupby("term")["rating"].median()
    note = exports.exhibits_of(checked)[0]["note"]
    lexicons = {
        "The index as it is": scores,
        "Without rater r2": ratings.query("rater != 'r2'").groupby("term")["rating"].median(),
        "Without group lay": pd.Series({w: np.median(r[:2]) for w, r in RATINGS.items()}),
        "Mean for median": ratings.groupby("term")["rating"].mean(),
        "Signs for scores": np.sign(scores),
        "Without the disputed terms": scores.drop("very weak"),
        "Without the 10 weightiest terms": scores[[f"“{t}”" not in note for t in scores.index]],
    }
    forms = dict(release.lexicon.entries.values_list("term", "forms"))
    made = [
        lab.lexicon(name, {form: s for term, s in own.items() for form in (term, *forms[term])})
        for name, own in lexicons.items()
    ]
    coefficients, indices = {}, {}
    for batch in (made[:4], made[4:]):
        fitted = lab.table(lab.run("regression", lexicons=batch, **model), "regression-1")
        coefficients |= dict(fitted.query("model == term")[["term", "estimate"]].to_numpy())
        index = lab.table(lab.run("index", lexicons=batch), "index")
        indices |= {name: own.to_numpy() for name, own in index.groupby("lexicon")["pessimism"]}
    correlations = pd.DataFrame(indices).corr()["The index as it is"]
    assert table["coefficient"][list(lexicons)].to_dict() == pytest.approx(coefficients)
    assert table["correlation"][list(lexicons)].to_dict() == pytest.approx(correlations.to_dict())


def test_an_imported_lexicon_has_the_rows_that_need_no_ratings(lab):
    texts = ["weak tea", "strong strong tea", "weak and strong", "tea"]
    lab.team.import_documents({"text": text} for text in texts)
    lexicon = lab.lexicon("Imported", {"weak": -1, "strong": 0.2})
    checked = lab.run("robustness", lexicons=[lexicon], by="document")
    found = lab.table(checked, "robustness").set_index("check")["correlation"].to_dict()
    signs = np.corrcoef([-1 / 2, 0.4 / 3, -0.8 / 3, 0], [-1 / 2, 2 / 3, 0, 0])[0, 1]
    assert found == pytest.approx(
        {"original": 1, "signs": signs, "weightiest": np.nan}, nan_ok=True
    )
    assert "Imported is no release" in lab.notes(checked)


def test_of_many_raters_only_the_worst_are_printed():
    rows = [
        ("rater", f"r{n}", 1 - n / 1000, 0.5 - (n == 7), 0.01 + (n == 9) / 2) for n in range(500)
    ]
    rows += [("original", "original", 1, 0.5, 0.01), ("mean", "mean", 0.99, 0.5, 0.01)]
    rows = pd.DataFrame(rows, columns=["check", "variant", "correlation", "coefficient", "p"])
    shown = worst_cases(worst_first(rows.assign(series="Output")))["variant"].tolist()
    assert shown == ["original", "r499", "r498", "r497", "r496", "r495", "mean", "r9", "r7"]
