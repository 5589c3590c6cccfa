"""A new study's questions, the steps that follow from them, and the menu."""

import re

import pytest
from django.urls import reverse

from annotation.terms.adding import NewTerm, add_terms
from lexicon.releases.making import make_release
from lexiwright_site.navigation import menu_of
from lexiwright_site.overview import Overview
from lexiwright_site.study_path import StudyPath
from studies import people
from studies.database.locks import locked
from studies.models import Member, Role, Stage, Study
from studies.protocol import set_stage_open

JSON = "application/json"
NEW = reverse("new-study")


def path_of(admin):
    return StudyPath(Overview(Member.objects.get(pk=admin.pk)))


def create(team, **answers):
    assert team.client(team.admin).post(NEW, {"name": "New"} | answers).status_code == 302
    team.admin = Member.objects.get(study__name="New")
    return team.admin


@pytest.mark.parametrize(
    ("words_from", "rated_by", "first", "inviting"),
    [
        ("corpus", "annotators", "Upload your corpus", {"Gather the authors", "Invite annotators"}),
        ("word-list", "crowd", "Upload your words", {"Gather the authors", "Recruit a crowd"}),
        ("word-list", "authors", "Upload your words", {"Invite your co-authors"}),
    ],
)
def test_the_answers_choose_the_steps(team, words_from, rated_by, first, inviting):
    path = path_of(create(team, words_from=words_from, rated_by=rated_by, authors=2))
    titles = [step.title for step in path.steps]
    assert (path.number, path.now.title, titles[-1]) == (1, first, "Chart your first index")
    assert {title for title in titles if re.match("Gather|Invite|Recruit", title)} == inviting
    actions = [each.action for each in path.overview.advice]
    assert ("Upload a corpus" in actions) == (words_from == "corpus")
    assert ("Upload a word list" in actions) == (words_from == "word-list")
    assert ("Make a crowd link" in actions) == (rated_by == "crowd")


def test_co_authors_who_rate_include_the_admin_and_are_all_the_raters(team):
    client = team.client(team.admin)
    assert "Say how many" in client.post(NEW, {"name": "New", "rated_by": "authors"}).text
    admin = create(team, words_from="corpus", rated_by="authors", authors=3, raters=0)
    assert admin.roles == [Role.ADMIN, Role.AUTHOR, Role.ANNOTATOR]
    assert admin.study.ratings_per_term == 3
    [invitation] = path_of(admin).other_advice()
    ticked = re.findall(r'name="roles" value="(\w+)"[^>]* checked', client.get(invitation.url).text)
    assert ticked == ["annotator", "author"]


def test_unpaid_co_authors_hear_of_no_cost(team):
    create(team, rated_by="authors", authors=1)
    team.add("firm", screened=True)
    set_stage_open(team.admin, Stage.RATING, False)
    page = team.client(team.admin).get(team.admin.study.get_absolute_url()).text
    assert "Open rating" in page and "costs about" not in page and "will earn" not in page


def test_the_menu_has_my_pay_for_a_co_author_only_if_they_earn_or_have_earned(team):
    def is_offered(member, pay):
        people.change_member(team.admin, member, pay=pay)
        return ">My pay<" in team.client(member).get(team.url("work", "rating")).text

    author = team.join("author", "annotator")
    team.add("weak", screened=True)
    assert not is_offered(author, "usual")
    assert team.url("withdraw") in team.client(author).get(team.url("work", "rating")).text
    assert is_offered(team.annotators[0], "unpaid")
    assert is_offered(author, "paid")
    team.answer(Member.objects.get(pk=author.pk), Stage.RATING, "weak", -0.5)
    assert is_offered(author, "unpaid")


def test_words_cannot_come_from_a_corpus_in_another_language(team):
    sent = {"name": "New", "language": "de", "words_from": "corpus"}
    assert "In German, start from a word list" in team.client(team.admin).post(NEW, sent).text
    assert not Study.objects.filter(name="New").exists()


def test_the_answers_can_be_given_and_changed_by_page_and_api(team):
    client = team.client(team.admin)
    made = client.post(reverse("api-studies"), {"name": "New", "rated_by": "crowd"}, JSON).json()
    assert (made["words_from"], made["rated_by"]) == ("", "crowd")
    client.post(reverse("path", args=["new"]), {"words_from": "word-list", "rated_by": "crowd"})
    now = client.put(reverse("api-path", args=["new"]), {"rated_by": "authors"}, JSON).json()
    assert (now["words_from"], now["rated_by"], now["roles"]) == ("word-list", "authors", ["admin"])
    assert "path, rated by the authors." in client.get(reverse("log", args=["new"])).text


def test_the_steps_and_the_menu_follow_the_work(team):
    def reached():
        admin = Member.objects.get(pk=team.admin.pk)
        [now] = [group.heading for group in menu_of(admin, "/") if group.is_now]
        return path_of(admin).now.title, now

    create(team, words_from="word-list", authors=1, raters=2)
    assert reached() == ("Upload your words", "Set up")
    with locked(team.study) as study:
        add_terms(study, [NewTerm("firm", {"text": "sales were firm", "start": 11, "end": 15})])
    assert reached() == ("Gather the authors", "Set up")
    author = team.join(Role.AUTHOR)
    assert reached() == ("Screen the words", "Set up")
    assert [each.action for each in path_of(team.admin).advice_now] == ["Open screening"]
    team.open()
    team.answer(author, Stage.SCREENING, "firm", "yes")
    assert reached() == ("Invite annotators", "Annotate")
    raters = [team.join(Role.ANNOTATOR) for _ in range(2)]
    assert reached() == ("Rate the terms", "Annotate")
    for rater, score in zip(raters, (0.6, -0.2), strict=True):
        team.answer(rater, Stage.RATING, "firm", score)
    assert reached() == ("Settle disputes", "Annotate")
    team.answer(author, Stage.REVIEW, "firm", "keep")
    assert reached() == ("Release your lexicon", "Annotate")
    make_release(team.admin)
    assert reached() == ("Upload texts to score", "Use")
    team.import_file("news.csv", b"date,text\n2020-01-01,Sales were firm.\n")
    assert reached() == ("Chart your first index", "Use")
    assert not [each for each in Overview(team.admin).advice if "extract" in each.text]


def test_pages_for_setting_up_lead_on_until_there_is_a_release(team):
    def leads_on(member, route):
        return "See your next step" in team.client(member).get(team.url(route)).text

    assert leads_on(team.admin, "concepts")
    assert not leads_on(team.admin, "log") and not leads_on(team.authors[0], "concepts")
    team.ready(strong=0.5)
    make_release(team.admin)
    assert not leads_on(team.admin, "concepts")


def test_a_long_menu_folds_for_one_query_and_a_short_one_is_whole(team, django_assert_num_queries):
    admin, author = team.admin, team.authors[0]
    assert admin.study and author.study
    with django_assert_num_queries(1):
        menu, whole = menu_of(admin, team.url("log")), menu_of(author, "/")
    assert {"Manage", "Use"} & {group.heading for group in menu if group.is_open} == {"Manage"}
    assert all(group.is_open for group in whole)
