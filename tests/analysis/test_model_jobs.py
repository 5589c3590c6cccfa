import numpy as np
import pandas as pd
import pytest

from analysis.series.storing import derive_series
from analysis.shared.charts.indices import save_as_series
from analysis.shared.results import exports
from lexicon.tables import entry_table


def sentences(dates, **counts):
    return [
        {"date": f"{date:%Y-%m-%d}", "text": " ".join([*words, *["so"] * (40 - len(words))])}
        for at, date in enumerate(dates)
        for words in [[word for word, count in counts.items() for _ in range(count[at])]]
    ]


def test_later_text_and_series_cannot_change_earlier_forecasts(lab):
    random, months = np.random.default_rng(0), pd.date_range("2000-01", periods=100, freq="MS")
    weak, slump = random.integers(0, 10, 100), random.integers(0, 2, 100)
    documents, lexicons = sentences(months, weak=weak), [lab.lexicon("L", {"weak": -1})]

    def forecasts(recessions):
        series = lab.series("Slump", months, recessions)
        table = lab.table(
            lab.run("forecast", lexicons=lexicons, recessions=series, training=40), "forecasts"
        )
        return table.set_index("made_in")["probability"]

    lab.team.import_documents(documents)
    before = forecasts(slump)
    lab.team.import_documents([each | {"text": "weak " * 500} for each in documents[80:]])
    after = forecasts([*slump[:80], *(1 - slump[80:])])
    assert before[:"2006-08"].tolist() == after[:"2006-08"].tolist() != []
    assert (before["2006-09":] != after["2006-09":]).all()


def test_a_forecast_warns_of_a_series_that_is_derived_from_a_models_index(lab):
    random, months = np.random.default_rng(0), pd.date_range("2000-01", periods=80, freq="MS")
    weak, fear = random.integers(1, 10, (2, 80))
    lab.team.import_documents(sentences(months, weak=weak, fear=fear))
    model = lab.run("uncertainty", lexicons=[lab.lexicon("U", {"fear": -1})], by="month")
    [saved] = save_as_series(lab.researcher, model, model.record["indices"])
    rate = lab.team.study.series.get(pk=lab.series("Rate", months, random.normal(size=80)))
    spread = derive_series(lab.researcher, "spread", rate, saved)
    tainted = derive_series(lab.researcher, "difference", spread, name="Tainted")
    clean = derive_series(lab.researcher, "difference", rate, name="Clean")
    assert (tainted.source_analysis, clean.source_analysis) == (model.pk, None)

    forecast = lab.run(
        "forecast",
        lexicons=[lab.lexicon("L", {"weak": -1})],
        recessions=lab.series("Slump", months, random.integers(0, 2, 80)),
        controls=[tainted.pk, clean.pk],
        training=60,
    )
    assert "Tainted: made by a model of the whole corpus" in lab.notes(forecast)


def test_models_that_cannot_be_fitted_are_explained_and_the_rest_are_shown(lab):
    random, months = np.random.default_rng(0), pd.date_range("2000-01", periods=60, freq="MS")
    weak = random.integers(0, 10, 60)
    lab.team.import_documents(sentences(months, weak=weak))
    analysis = lab.run(
        "comparison",
        lexicons=[lab.lexicon("Twin", {"weak": -1}), lab.lexicon("Twin", {"weak": -0.5})],
        outcomes=[
            lab.series("Long", months, random.random(60)),
            lab.series("Short", months[:8], range(8)),
        ],
        recessions=lab.series("Slump", months, np.roll(weak > 6, 3) * 1),
    )
    for reason in (
        "are collinear",
        "Too few observations: 4 with",
        "Perfect separation",
        "no window",
    ):
        assert reason in lab.notes(analysis)
    assert lab.table(analysis, "regression-1")["model"].nunique() == 2
    assert not {"regression-2", "logit"} & {
        each.get("key") for each in exports.exhibits_of(analysis)
    }


@pytest.fixture
def market(lab):
    """Gloom lowers the next day's return, and the planted words move the same day's."""
    random, days = np.random.default_rng(0), pd.bdate_range("2018-01-01", periods=700)
    counts = {word: random.integers(0, 6, 700) for word in ("gloom", "boom", "bust", "flat")}
    lab.team.import_documents(sentences(days, **counts))
    returns = 0.2 * counts["boom"] - 0.1 * counts["bust"] - 0.1 * np.roll(counts["gloom"], 1)
    return lab.series(
        "Index", days, 100 * np.cumprod(1 + (returns + random.normal(0, 0.05, 700)) / 100)
    )


def test_next_day_returns_find_a_planted_effect(lab, market):
    lexicons = [lab.lexicon("L", {"gloom": -1, "flat": 1})]
    analysis = lab.run("returns", lexicons=lexicons, market=market)
    shares = lab.table(analysis, "returns-shares").set_index("term")
    assert shares.loc["L: negative share", "estimate"] == pytest.approx(-0.1 * 1.71, abs=0.04)
    assert shares.loc["L: negative share", "stars"] == "***"
    assert abs(shares.loc["L: positive share", "estimate"]) < 0.04
    assert lab.table(analysis, "returns").set_index("term").loc["L", "estimate"] > 0.05


def test_word_power_is_saved_as_a_lexicon_that_scores_only_later_text(lab, market):
    lexicons = [lab.lexicon("L", {"boom": -1, "bust": 1, "flat": 1}, is_simulated=True)]
    analysis = lab.run("word-power", lexicons=lexicons, market=market, until="2019-12-31")
    derived = lab.team.study.lexicons.get(pk=analysis.record["derived_lexicons"][0]["id"])
    weights = entry_table(derived).set_index("term")["score"].to_dict()
    assert weights == pytest.approx({"boom": 1.09, "bust": -0.87, "flat": -0.22}, abs=0.08)
    assert derived.is_simulated
    assert lab.table(analysis, "word-power-scores")["month"][0] == "2019-01"
    assert lab.table(lab.run("index", lexicons=[derived.pk]), "index")["month"][0] == "2020-01"


def test_yearly_text_starts_as_yearly_and_is_not_taken_for_januaries_in_silence(lab):
    random, years = np.random.default_rng(0), pd.date_range("1980", periods=30, freq="YS")
    lab.team.import_documents(sentences(years, weak=random.integers(0, 10, 30)))
    months = pd.date_range("1979-01", "2010-12", freq="MS")
    chosen = {
        "lexicons": [lab.lexicon("L", {"weak": -1})],
        "outcomes": [lab.series("Mood", months, random.normal(size=len(months)))],
    }
    form = lab.team.client(lab.researcher).get(lab.team.url("new-analysis", "regression"))
    assert '<option value="year" selected>' in form.text
    monthly = lab.run("regression", by="month", **chosen)
    assert "Only 30 of the 349 periods from 1980-01 to 2009-01" in lab.notes(monthly)
    yearly = lab.run("regression", by="year", **chosen)
    assert "Only" not in lab.notes(yearly)
    assert b"From 1983 to 2009." in exports.export(yearly, "regression-1.tex")
