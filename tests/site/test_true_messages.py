"""Pages tell people where they stand, once, and offer what can help."""

from django.core.files.uploadedfile import SimpleUploadedFile

from analysis.analyses import start_analysis
from analysis.kinds.evaluation.labelled_sets import LabelledUpload
from analysis.template_filters import figure
from annotation.models import PhraseReport
from annotation.planning.outlook import Outlook
from annotation.quality import annotators
from annotation.quality.checks import add_starter_checks
from annotation.queue.answers import Verb
from annotation.queue.work import WorkStatus, work
from annotation.sentences.sampling import choices_for, start_round
from annotation.terms import striking
from annotation.terms.phrases.editing import reported_terms
from corpus.jobs.extracting import start_extraction
from harness.newsroom import reports
from harness.tabs import Tab
from harness.team import DISPUTED, run_jobs
from harness.uploads import import_file
from lexicon.importing import LexiconUpload
from lexicon.lexicons import store_lexicon
from lexiwright.lexicons.entries import entry_frame
from lexiwright.wording import numbered
from lexiwright_site.overview import Overview
from studies import people, protocol
from studies.jobs.control import cancel_job, resume_job
from studies.models import Stage
from studies.readings import uploads
from studies.readings.waiting_files import remove_files

LEXICON = "term,score\nweak,-1\nstrong,1\n"


def import_lexicon(team, file_name):
    record = uploads.receive(
        team.admin, LexiconUpload, SimpleUploadedFile(file_name, LEXICON.encode()), name=""
    )
    uploads.confirm(team.admin, record, {})
    return record.result


def test_an_excluded_person_is_not_told_that_they_are_paused(team):
    team.add("weak", screened=True)
    team.rate("weak", [-0.5])
    annotators.set_excluded(team.admin, team.annotators[0], True, "Too fast")
    assert work(team.annotators[0], "rating").status == WorkStatus.EXCLUDED
    screen = team.client(team.annotators[0]).get(team.url("work", "rating")).text
    assert 'data-status="excluded"' in screen


def test_an_author_who_rates_counts_among_todays_annotators(team):
    team.add("weak", screened=True)
    team.answer(team.join("author", "annotator"), "rating", "weak", -0.5)
    outlook = Outlook(team.admin)
    assert (outlook.active_authors, outlook.active_annotators) == (0, 1)


def test_a_report_ends_with_its_undoing_or_its_term(team):
    team.add("weak", "firm", "cut", screened=True)
    person, author = team.annotators[11], team.authors[0]
    cards = {
        word: team.act(person, "rating", team.card(person, "rating", word), Verb.REPORT, note="Odd")
        for word in ("weak", "firm", "cut")
    }
    assert reported_terms(author).count() == 3
    team.act(person, "rating", cards["weak"], Verb.UNDO)
    assert PhraseReport.objects.count() == 2
    striking.strike(author, team.term("firm"), "A name")
    blind = team.join("researcher", "annotator")
    team.rate("cut", DISPUTED)
    team.review("cut", ["flag"])
    assert team.term("cut").state == "removed"
    assert not reported_terms(author).exists()
    assert [term.text for term in reported_terms(blind)] == ["cut"]


def test_uploads_of_one_name_are_told_apart(team):
    for name in ("mine.csv", "Mine.csv", "mine.csv"):
        said = import_lexicon(team, name)["summary"]
    assert said.startswith("Imported mine (3) with")
    assert [each.name for each in team.study.lexicons.order_by("id")][:2] == ["mine", "Mine (2)"]
    for _ in range(2):
        texts = "text,label\nSales rose.,positive\nSales fell.,negative\n"
        import_file(team.admin, LabelledUpload, "gold.csv", texts)
    assert {each.name for each in team.study.labelled_sets.all()} == {"gold.csv", "gold.csv (2)"}
    assert numbered("abcdef (fit)", ["abcdef (fit)"], 12, keeping=" (fit)") == "ab (fit) (2)"


def preview(team, content):
    file = SimpleUploadedFile("mine.csv", content.encode())
    record = uploads.receive(team.admin, LexiconUpload, file, name="")
    return record, Tab(team.client(team.admin), record.get_absolute_url())


def test_a_suggested_scale_is_filled_in_and_gives_way_to_the_other_answer(team):
    scaled = "term,score\nweak,1\nflat,3\nstrong,5\n"
    record, tab = preview(team, scaled)
    assert tab.page.xpath("//*[contains(@class, 'question')]//input/@value") == ["1", "5"]
    tab.press("Answer").press("Import")
    assert team.study.lexicons.get().negative == 1
    record, tab = preview(team, scaled + "firm,4\n")
    tab.press("Answer", sign="positive")
    record.refresh_from_db()
    assert record.choices == {"sign": "positive"}


def test_a_fault_that_is_found_at_import_is_shown_once(team):
    record, tab = preview(team, LEXICON)
    remove_files(record)
    assert len(tab.press("Import").notices) == 1


def test_a_job_that_failed_on_its_settings_offers_to_change_them(team):
    team.import_documents(reports(years=(2015,)))
    lexicon = import_lexicon(team, "mine.csv")["lexicon"]
    analysis = start_analysis(
        team.admin, "index", {"lexicons": [lexicon], "since": "1900-01-01", "until": "1901-01-01"}
    )
    run_jobs()
    client = team.client(team.admin)
    form = f"{team.url('new-analysis', 'index')}?like={analysis.pk}"
    for address in (team.url("jobs"), team.url("study"), analysis.get_absolute_url()):
        tab = Tab(client, address)
        assert tab.page.xpath("//a[.='Change the settings']/@href") == [form]
        assert "Resume" not in tab.text
    assert client.get(team.url("api-job", analysis.job_id)).json()["failed_on_settings"]
    resume_job(team.admin, analysis.job)
    cancel_job(team.admin, analysis.job)
    assert "Resume" in Tab(client, team.url("jobs")).text


def test_a_round_that_could_not_be_drawn_keeps_its_choices(team):
    team.import_documents([{"text": "Only this one sentence is here."}])
    start_round(team.admin, choices_for(team.study, sentences=70, instructions="Be quick."))
    run_jobs()
    client = team.client(team.admin)
    [again] = Tab(client, team.url("jobs")).page.xpath("//a[.='Change the settings']/@href")
    chosen = client.get(again).context["form"].cleaned_data
    assert (chosen["sentences"], chosen["instructions"]) == (70, "Be quick.")


def test_an_extraction_that_met_another_language_leads_to_the_corpus(team):
    german = "Die Wirtschaft ist nicht stark, und die Preise sind auch in diesem Jahr zu hoch. "
    team.import_documents([{"text": german * 20}])
    start_extraction(team.admin)
    run_jobs()
    tab = Tab(team.client(team.admin), team.url("candidates"))
    assert tab.page.xpath("//a[.='Change the corpus']/@href") == [team.url("corpus")]
    assert "Resume" not in tab.text


def test_a_lack_is_told_once(team):
    form = Tab(team.client(team.researcher), team.url("new-analysis", "egarch"))
    assert form.text.count("This needs a daily series") == 1
    for annotator in team.annotators:
        people.set_roles(team.admin, annotator, [])
    team.add("weak", screened=True)
    overview = Tab(team.client(team.admin), team.url("study")).text
    assert "Rating needs 10" in overview and "cannot finish rating" not in overview


def test_a_derived_lexicon_says_where_it_came_from_in_a_sentence(team):
    origin = {"method": "word power", "from": "Ours", "analysis": 7}
    lexicon = store_lexicon(team.admin, "Weights", entry_frame([("weak", -1, [], [])]), origin)
    page = Tab(team.client(team.admin), lexicon.get_absolute_url())
    assert "It was made by word power, starting from “Ours”." in page.text


def test_an_analysis_says_that_it_needs_documents_before_its_form_is_filled_in(team):
    def says_so(kind):
        return "This needs documents" in client.get(team.url("new-analysis", kind)).text

    client = team.client(team.researcher)
    assert says_so("index") and says_so("topics") and not says_so("evaluation")
    team.import_documents([{"text": "Sales were weak."}])
    assert not says_so("index")


def advice_with(team, action):
    admin = team.study.members.get(pk=team.admin.pk)
    return next(each.text for each in Overview(admin).advice if each.action == action)


def test_the_cost_of_rating_names_only_what_it_covers(team):
    def advice_before_opening():
        protocol.set_stage_open(team.admin, Stage.RATING, False)
        return advice_with(team, "Open rating")

    team.add("weak", screened=True)
    assert advice_before_opening().endswith("Rating costs about 0.30\xa0USD.")
    team.add("soft")
    assert advice_before_opening().endswith("expected to pass screening.")
    add_starter_checks(team.admin)
    assert advice_before_opening().endswith("screening, and practice and checks.")


def test_a_term_that_a_skip_left_short_is_explained_and_can_be_rated_again(team):
    for spare in team.annotators[10:]:
        people.set_roles(team.admin, spare, [])
    team.add("weak", screened=True)
    team.rate("weak", [-0.5] * 9)
    last = team.annotators[9]
    team.act(last, "rating", team.card(last, "rating", "weak"), Verb.SKIP)
    assert "skipped or reported a word is not asked again" in advice_with(team, "See the terms")
    page = team.url("term", team.term("weak").pk)
    tab = Tab(team.client(team.admin), page)
    [phrase] = tab.page.xpath("//input[@name='phrase']/@value")
    team.client(team.admin).post(page, {"phrase": phrase, "rate_again": "on"})
    assert team.card(last, "rating", "weak")
    team.rate("weak", [-0.5])
    people.set_roles(team.admin, last, [])
    assert "skipped" not in advice_with(team, "See the terms")


def test_the_funnel_leads_to_as_many_terms_as_it_counts(team):
    team.ready(strong=0.5, struck=0.5)
    striking.strike(team.admin, team.term("struck"), "Not a word of ours")
    team.add("mixed", "unrated", screened=True)
    team.rate("mixed", DISPUTED)
    team.add("unscreened")
    steps = Overview(team.admin).funnel()[3:6]
    pages = [Tab(team.client(team.admin), step.url).page for step in steps]
    assert [step.count for step in steps] == [5, 3, 2]
    assert [len(page.xpath("//tbody/tr")) for page in pages] == [5, 3, 2]


def test_an_admin_who_is_no_author_is_told_that_they_can_be_one(team):
    admin = team.join("admin")
    for author in team.study.members.filter(is_author=True):
        people.set_roles(admin, author, ["admin"])
    assert any("You can be an author too" in each.text for each in Overview(admin).advice)
    form = Tab(team.client(admin), team.url("roles", admin.pseudonym) + "?as-author")
    assert form.page.xpath("//input[@name='roles'][@checked]/@value") == ["author", "admin"]


def test_figures_are_written_without_an_exponent():
    written = [figure(value, 2) for value in (-0.000096, 0.00073, 154, -1e-19, None)]
    assert written == ["−0.000096", "0.00073", "150", "0", "none"]


def test_candidates_are_not_called_done_before_there_are_any(team):
    team.import_documents([{"text": "Demand was sluggish."}])
    client = team.client(team.admin)
    assert "Done here?" not in client.get(team.url("candidates")).text
    start_extraction(team.admin)
    run_jobs()
    assert "Done here?" in client.get(team.url("candidates")).text


def test_a_scale_ends_its_sentence_without_a_gap(team):
    assert " (1).</p>" in team.client(team.admin).get(team.url("protocol")).text
