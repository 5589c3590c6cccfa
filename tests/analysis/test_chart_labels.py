"""Charts carry people's titles, names and events, and say only what they draw."""

import json
import re
from base64 import b64decode
from xml.etree import ElementTree

import pandas as pd
import pytest

from analysis import analyses
from analysis.naming.views.forms import read_event
from analysis.shared.charts.labels import Event, Labels
from analysis.shared.results import exports
from analysis.shared.results.exhibits import Figure
from analysis.shared.results.figures import band_note, timeline
from studies.errors import Refused

MARKUP = "<b>'\"\\ ${x} datum.y</b>"
TEXTS = ["weak weak", "tea tea", "weak tea", "tea tea"]


@pytest.fixture
def words(lab):
    lab.team.import_documents(
        {"date": f"2020-0{month}-10", "source": "AB"[month % 2], "text": f"{text} {month} {month}"}
        for month, text in enumerate(TEXTS, 1)
    )
    return lab.lexicon("Ours", {"weak": -1})


def texts_of(svg):
    return {text for text in ElementTree.fromstring(svg).itertext() if text.strip()}


def test_labels_reach_the_page_and_every_export(lab, words, client):
    analysis = lab.run("index", lexicons=[words], scale="raw")
    client.force_login(lab.researcher.user)
    api, page = (lab.team.url(f"{api}analysis-labels", analysis.pk) for api in ("api-", ""))

    def patch(**body):
        return client.patch(api, body, "application/json")

    events = [
        {"label": f"Cut {MARKUP}", "start": "2020-04-28"},
        {"label": "Slump", "start": "2019", "end": "2020-02"},
        {"label": "Long ago", "start": "1990Q1"},
    ]
    title, name = f"Gloom {MARKUP}", f"Line {MARKUP}"
    sent = patch(name="Briefing", titles={"pessimism": title}, names={"Ours": name}, events=events)
    assert sent.json()["charts"][0]["series"] == ["Ours"]
    analysis.refresh_from_db()
    svg = exports.export(analysis, "pessimism.svg")
    assert {title, name, f"Cut {MARKUP}", "Slump"} <= texts_of(svg)
    assert not {"Ours", "Long ago"} & texts_of(svg)
    assert "Slump" in texts_of(exports.export(analysis, "shares-both.svg"))
    assert exports.export(analysis, "pessimism.png").startswith(b"\x89PNG")
    report = exports.export(analysis, "report.html").decode()
    assert b64decode(re.search(r"base64,([^\"]+)", report)[1]) == svg
    assert "<h1>Briefing</h1>" in report and 'alt="Gloom &lt;b&gt;' in report

    # The tooltip has the line's value first: the mean of the last three months.
    values = lab.table(analysis, "index")["pessimism"]
    points = json.loads(exports.export(analysis, "pessimism.json"))
    assert values[0] > values[1] == 0
    assert points[1]["values"] == [f"{name}: {values[:2].mean():.3f}; this month alone 0.000"]
    assert [each["events"] for each in points] == [["Slump"], ["Slump"], [], [f"Cut {MARKUP}"]]

    for body, reason in [
        ({"names": {"Theirs": "x"}}, "no series “Theirs”"),
        ({"names": {"Positive": "Negative"}}, "both be called"),
        ({"events": [{"label": "x", "start": "03/04/2020"}]}, "is no date"),
        ({"events": [{"label": "x", "start": "2020", "end": "2019"}]}, "ends before"),
    ]:
        assert reason in patch(name="Lost", **body).json()["detail"]
    assert client.get(api).json() == sent.json()

    # A page that was open meanwhile saves only what its user changed.
    form = client.get(page).context["form"]
    typed = {field.name: field.value() for field in form}
    patch(titles={"pessimism": ""})
    assert client.post(page, typed | {"events": "2020Q1\tFirst"}).status_code == 302
    now = client.get(api).json()
    assert (now["titles"], now["names"]) == ({}, {"Ours": name})
    assert now["events"] == [{"label": "First", "start": "2020Q1", "end": ""}]

    analysis = analysis.study.analyses.get(pk=analysis.pk)
    again = analyses.run_again(lab.researcher, analysis)
    assert (str(again), again.labels) == ("Briefing", analysis.labels)

    # As 0.1.0 stored it, a result has no sketches. It can still be renamed.
    stored = analysis.folder / "result.json"
    stored.write_text(re.sub(r', "series": .*?"takes_events": \w+', "", stored.read_text()))
    assert "Use “Run again”" in client.get(page).text
    assert patch(name="Older").json()["name"] == "Older"
    assert "Ours" in texts_of(exports.export(analysis, "pessimism.svg"))


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("2020-03-15: Rates cut", ("Rates cut", "2020-03-15")),
        ("2020-03 - Rates cut", ("Rates cut", "2020-03")),
        ("2007-2009 Crisis", ("Crisis", "2007", "2009")),
        ("2007-12 to 2009-06: Recession", ("Recession", "2007-12", "2009-06")),
        ("2007\t2009\tCrisis", ("Crisis", "2007", "2009")),
        ("2007,2009,Crisis", ("Crisis", "2007", "2009")),
        ("2020-03\t\tRates cut", ("Rates cut", "2020-03")),
        ("2020-03 2020-06 Lockdown", ("Lockdown", "2020-03", "2020-06")),
        ("2016-11 2016 election", ("2016 election", "2016-11")),
        ("2016-11: 2016", ("2016", "2016-11")),
        ("2007 to 2009", None),
        ("2020-13 Cut", None),
        ("15/03/2020 Cut", None),
    ],
)
def test_events_as_people_type_them(line, event):
    if event:
        assert read_event(line) == Event(*event)
    else:
        with pytest.raises(Refused):
            read_event(line)


def test_a_phone_gets_a_narrow_chart_with_its_own_points(lab, words, client):
    analysis = lab.run("index", lexicons=[words], scale="raw")
    title = "A title that is much too long for one line of a phone"
    analysis.labels = {"titles": {"pessimism": title}}
    analysis.save()
    client.force_login(lab.researcher.user)
    svg, points = (
        client.get(lab.team.url("analysis-file", analysis.pk, f"pessimism.{suffix}") + "?phone")
        for suffix in ("svg", "json")
    )
    drawn = ElementTree.fromstring(svg.content)
    width = int(drawn.get("width"))
    assert width < 330
    assert title in " ".join(drawn.itertext())
    left = float(re.search(rb"translate\(([\d.]+),", svg.content)[1])
    line = re.search(rb'mark-line role-mark.*? d="M([\d.]+),', svg.content)
    assert points.json()[0]["x"] * width == pytest.approx(left + float(line[1]), abs=0.5)
    wide = ElementTree.fromstring(exports.export(analysis, "pessimism.svg"))
    assert int(wide.get("width")) > 760


def test_titles_tell_results_apart_and_smoothing_follows_the_frequency(lab, words, client):
    def start(**settings):
        return analyses.start_analysis(lab.researcher, "index", {"lexicons": [words]} | settings)

    choices = [
        {},
        {"by": "year"},
        {"by": "week", "measure": "net-tone"},
        {"group": "source"},
        {"sources": ["A"], "since": "2020-02-01"},
        {"smoothing": 12},
    ]
    started = [start(**settings) for settings in choices]
    assert [(str(each), each.parameters["smoothing"]) for each in started] == [
        ("Economic pessimism by month: Ours", 3),
        ("Economic pessimism by year: Ours", 1),
        ("Net tone by week: Ours", 4),
        ("Economic pessimism by month: Ours (for each source)", 3),
        ("Economic pessimism by month: Ours (from 2020-02-01; only A)", 3),
        ("Economic pessimism by month: Ours, no. 2", 12),
    ]
    client.force_login(lab.researcher.user)
    new = lab.team.url("new-analysis", "index")
    forms = [client.get(f"{new}?like={each.pk}").context["form"] for each in started[::5]]
    assert [form["smoothing"].value() for form in forms] == [None, 12]


def test_a_caption_names_only_a_band_that_shows():
    line = pd.Series([-0.7, 0.7], pd.period_range("2020", periods=2, freq="Y"))
    lines = {"Ours": line}
    assert "too narrow to see" in band_note(lines, {"Ours": (line - 1e-3, line + 1e-3)}, 0.95)
    assert "Band: 95%" in band_note(lines, {"Ours": (line - 0.1, line + 0.1)}, 0.95)

    lone = line[:1]
    drawing = timeline({"Ours": lone}, "", bands={"Ours": (lone - 0.1, lone + 0.1)})
    picture = Figure("key", "Title", drawing).sketch(False).draw(Labels())
    assert re.search(rb'<line [^>]*y2="-?[1-9][0-9]{2}[.0-9]*"[^>]*stroke-width="6"', picture.svg)
    assert picture.points[0]["values"] == ["Ours: −0.700 (band −0.800 to −0.600)"]
