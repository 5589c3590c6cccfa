import csv
import io
import json

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from analysis.analyses import start_analysis
from analysis.standing.form import StandingForm
from analysis.standing.indices import save_index
from annotation.quality.checks import add_starter_checks
from annotation.queue.work import work
from annotation.terms.phrases.checking_cards import checking_cards
from annotation.terms.word_lists import WordListUpload
from corpus.jobs.extracting import start_extraction
from harness.team import run_jobs
from harness.uploads import import_file
from lexicon.releases.freshness import release_changes
from lexicon.releases.making import make_release
from lexiwright.errors import InputError
from lexiwright_site.cli import main
from studies.errors import Refused
from studies.models import Stage
from studies.setting_up import change_language

GERMAN = "Die Wirtschaft ist im Frühjahr stark gewachsen, und die Inflation bleibt zu hoch."
LABELS = {"gut": "positive", "schlecht": "negative"}
# A word list, a text, and the matches in it. English rules would add "fines", "gains" and "rated".
STUDIES = {
    "de": (
        "groß,Die Nachfrage ist GROSS,große; größer\nRückgang,Ein Rückgang droht,\n"
        "rate,Die Rate bleibt,\nrates,Die Sitzung des Rates,",
        "GROSSE Sorgen: Der RÜCKGANG ist größer als der Rueckgang zuvor, Note rated.",
        4,
    ),
    "fr": (
        "inflation,L’inflation persiste,\nélevé,Un taux élevé,élevée\n"
        "gain,Un [gain] none net,\nhausse de l'emploi,Une hausse de l’emploi arrive,",
        "L'inflation est élevée. Elevé, le taux d’inflation freine la hausse de l’emploi. Gains.",
        5,
    ),
    "ru": ("подъём,Начался подъем экономики,подъёма", "ПОДЪЕМ сменился концом подъёма.", 2),
    "hi": ("मंदी,बाज़ार में मंदी है,", "मंदी का डर है। मंद गति से मंदी आई।", 2),
}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def written(path, content):
    path.write_text(content, "utf-8")
    return path


@pytest.mark.parametrize("language", STUDIES)
def test_a_word_list_is_screened_rated_released_and_counted(lab, team, tmp_path, language):
    words, text, matches = STUDIES[language]
    change_language(team.admin, language)
    team.amend(ratings_per_term=2, votes_per_word=1, votes_to_keep=1)
    import_file(
        team.admin, WordListUpload, "w.csv", f"term,phrase,forms\n{words}\n", is_screened=False
    )
    team.open()
    terms = dict(team.study.terms.values_list("pk", "text"))
    assert len(terms) == words.count("\n") + 1
    for term in terms.values():
        team.vote(term, ["yes"])
    cards = checking_cards(team.study, list(terms))
    assert [[each["doubts"] for each in card["phrases"]] for card in cards] == [[[]]] * len(terms)
    for rater in team.annotators[:2]:
        while held := work(rater, Stage.RATING).cards:
            team.act(rater, Stage.RATING, held[0], value=0.5)
    release = make_release(team.admin)
    assert release.lexicon.language == language
    assert f"in {team.study.language_name}," in release.methods
    assert f'<bdi lang="{language}">' in team.client(team.admin).get(team.url("terms")).text

    team.import_documents([{"date": "2020-01-01", "text": text}])
    index = lab.run("index", lexicons=[release.lexicon.pk], forms=True)
    assert lab.table(index, "coverage")["matches"].tolist() == [matches]
    corpus = written(tmp_path / "c.jsonl", json.dumps({"text": text}))
    for name in ("lexicon.csv", "lexicon.json", "tidytext.csv", "replication.zip"):
        scored = run("score", corpus, "--lexicon", release.folder / name, "--forms")
        assert next(csv.DictReader(io.StringIO(scored.stdout)))["matches"] == str(matches), name


def test_the_language_is_set_by_page_and_api(team):
    client = team.client(team.admin)
    add_starter_checks(team.admin)

    def put(language):
        return client.put(team.url("api-language"), {"language": language}, "application/json")

    assert "There is no language" in put("Klingon").text
    assert "written without spaces" in put("Japanese").json()["notes"][-1]
    assert not team.study.checks.filter(is_retired=False).exists()
    shown = client.get(team.url("language")).context["form"]["shown"].value()
    client.post(team.url("language"), {"language": "de", "shown": shown})
    assert client.get(team.url("api-study")).json()["language"] == "de"
    team.admin.study = team.study
    with pytest.raises(Refused, match="are English"):
        add_starter_checks(team.admin)
    with pytest.raises(InputError, match="set to German"):
        start_extraction(team.admin)
    file = SimpleUploadedFile("l.csv", b"term,score\ngut,1\nschlecht,-1\n")
    client.post(team.url("api-lexicons"), {"file": file})
    assert team.study.lexicons.get().language == "de"

    made = client.post("/api/v1/studies/", {"name": "B", "language": "fr"}, "application/json")
    assert made.json()["language"] == "fr"


def test_a_rated_study_can_still_be_set_to_its_language(team):
    team.ready(rate=0.5)
    first = make_release(team.admin)
    assert first.lexicon.entries.get().forms
    change_language(team.admin, "de")
    first = team.study.releases.get()
    assert [each.text for each in release_changes(first)] == ["The study is now in German."]
    assert first.lexicon.language == "en"
    entry = make_release(team.admin).lexicon.entries.get()
    assert (entry.score, entry.ratings, entry.forms) == (0.5, 10, [])


def test_an_english_study_that_holds_german_refuses_to_parse_it(team):
    team.import_documents([{"date": "2020-01-01", "text": GERMAN}])
    extraction = start_extraction(team.admin)
    analysis = start_analysis(team.researcher, "index", {"measure": "aspect"})
    run_jobs()
    for job in (extraction, analysis.job):
        job.refresh_from_db()
        assert "reads only English, and 100% of the text is not English" in job.error


def test_a_standing_index_checks_the_language_of_only_the_text_that_it_reads(team):
    english = {"date": "2020-01-01", "source": "Times", "text": "Unemployment fell in the spring."}
    team.import_documents([english, {"date": "2020-01-01", "source": "Zeit", "text": GERMAN}])
    form = StandingForm.from_json(team.study, {"measure": "aspect", "sources": ["Times"]})
    index = save_index(team.researcher, "English alone", form)
    run_jobs()
    assert index.latest_job.error == ""
    assert index.vintages.get().documents == 1


def test_an_evaluation_in_german_does_not_default_to_the_aspect_measure(lab, team):
    change_language(team.admin, "de")
    lab.researcher.study.refresh_from_db()
    rows = "".join(f"{word} {n},{label}\n" for n in range(5) for word, label in LABELS.items())
    file = SimpleUploadedFile("l.csv", f"text,label\n{rows}".encode())
    labelled = team.client(team.researcher).post(team.url("api-labelled-sets"), {"file": file})
    lexicons = [lab.lexicon("A", {"gut": 1, "schlecht": -1}), lab.lexicon("B", {"gut": 1})]
    result = lab.run("evaluation", labelled=labelled.json()["id"], lexicons=lexicons)
    assert result.parameters["measures"] == ["pessimism"]
    assert len(lab.table(result, "differences")) == 3


def test_the_commands_refuse_to_parse_german(tmp_path):
    rows = "".join(
        f'"{GERMAN} {n}",{label}\n' for n, label in enumerate(["positive", "negative"] * 5)
    )
    corpus = written(tmp_path / "c.csv", f"text,label\n{rows}")
    lexicon = written(tmp_path / "l.csv", "term,score\nstark,1\nhoch,-1\n")
    for arguments in (
        ["extract"],
        ["score", "--measure", "aspect"],
        ["score", "--lexicon", lexicon, "--phrases"],
        ["evaluate", "--measure", "aspect"],
        ["calibrate", "--measure", "aspect"],
    ):
        result = run(*arguments, corpus)
        assert result.exit_code and "It looks like German" in result.stderr, arguments
        assert not result.stdout


def test_with_forms_off_a_result_says_which_matches_it_misses(lab, team, tmp_path):
    text = "A favourable, favourable year, but for non-performing loans."
    said = "misses 3 matches in other spellings (2 positive, 1 negative), such as “favourable”"
    team.import_documents([{"date": "2020-01-01", "text": text}])
    lexicons = [lab.lexicon("LM", {"favorable": 1, "nonperforming": -1})]
    assert said in lab.notes(lab.run("index", lexicons=lexicons))
    with_forms = lab.run("index", lexicons=lexicons, forms=True)
    assert "misses" not in lab.notes(with_forms)
    assert lab.table(with_forms, "coverage")["matches"].tolist() == [3]

    corpus = written(tmp_path / "c.jsonl", json.dumps({"text": text}))
    lexicon = written(tmp_path / "l.csv", "term,score\nfavorable,1\nnonperforming,-1\n")
    assert said in run("score", corpus, "--lexicon", lexicon).stderr
    assert "misses" not in run("score", corpus, "--lexicon", lexicon, "--forms").stderr
