"""What a study's admin can do next."""

from collections.abc import Iterator
from dataclasses import dataclass

from analysis.rounds.labels import is_out_of_date, present_set
from annotation.crowd.entry import has_room_for_a_visit
from annotation.models import Task, Term
from annotation.pay import budget, ledger, payouts
from annotation.planning.assumptions import ANSWER
from annotation.queue import progress
from annotation.terms.jobs import CutJob
from annotation.terms.phrases.checking import unchecked_in_rating
from annotation.terms.phrases.editing import reported_terms
from lexiwright.wording import counted
from lexiwright_site.study_state import StudyState
from studies import people
from studies.freshness import in_words
from studies.models import Job, RatedBy, Role, Stage
from studies.money import money

State = Term.State


@dataclass(frozen=True)
class Advice:
    """A piece of advice says what to do next, and has a link or opens a stage."""

    text: str
    action: str
    url: str = ""
    opens: Stage | None = None
    is_problem: bool = False
    stage: Stage | None = None
    """The stage that it helps to finish."""


def all_advice(state: StudyState) -> list[Advice]:
    """List the next steps and the problems, in the order of the study's work."""
    return [
        *_on_sources(state),
        *_on_stages(state),
        *_on_budget(state),
        *advice_on_pay(state),
        *_on_release(state),
        *_on_sentences(state),
        *_on_results(state),
        *_on_people(state),
    ]


def _terms(count: int) -> str:
    return counted(count, "term")


def _on_sources(state: StudyState) -> Iterator[Advice]:
    candidates = state.url("candidates")
    if state.study.jobs.filter(lane="corpus", state__in=Job.ACTIVE).exists():
        yield Advice("The corpus is being worked on.", "Follow the job", state.url("jobs"))
    elif state.starts_from_list:
        if not state.terms.words.total:
            text = "The study has no words yet."
            yield Advice(text, "Upload a word list", state.url("word-list"))
    elif not state.corpus.documents:
        if not state.terms.total:
            text = "Upload the documents that the lexicon should come from."
            yield Advice(text, "Upload a corpus", state.url("corpus"))
            if not state.study.words_from:
                text = "Or start from words that you have chosen already."
                yield Advice(text, "Upload a word list", state.url("word-list"))
    elif not state.extraction:
        text = "Check the concepts, then extract the words that describe them."
        yield Advice(text, "Go to extraction", candidates)
    elif changes := state.out_of_date["extraction"]:
        text = f"The candidates are out of date. {in_words(changes)}"
        yield Advice(text, "Go to extraction", candidates)
    elif state.study.min_count is None:
        yield Advice(
            "Choose how often a word must occur to be worth rating.",
            "Choose the cut",
            candidates,
        )
    elif state.study.jobs.filter(kind=CutJob.name, state__in=Job.ACTIVE).exists():
        yield Advice("The cut is being applied.", "Follow the job", state.url("jobs"))
    elif changes := state.out_of_date["cut"]:
        yield Advice(f"The cut is out of date. {in_words(changes)}", "See the cut", candidates)


def _on_stages(state: StudyState) -> Iterator[Advice]:
    if state.study.backlog.exists():
        text = "A change has not reached every term yet, so the counts here will still move."
        yield Advice(text, "Follow the job", state.url("jobs"), is_problem=True)
    for each in state.stages:
        stage = each.stage
        if stage == Stage.RATING:
            yield from _on_phrases(state, each)
        if each.waiting and not each.is_open:
            text = f"{_terms(each.waiting)} waiting for {stage}."
            if stage == Stage.RATING and not state.study.is_rating_free:
                text += f" {_cost_of_rating(state)}"
            yield Advice(text, f"Open {stage}", opens=stage, stage=stage)
        elif each.waiting and progress.has_work(state.admin, stage):
            text = f"Terms are waiting for your own {ANSWER[stage]}s."
            yield Advice(text, f"Go to {stage}", state.url("work", stage), stage=stage)
        # Until a stage begins, the advice on people says the same more plainly.
        is_said = stage not in state.study.begun_stages and any(
            shortage.stage == stage for shortage in state.shortages
        )
        if not is_said and (stalled := state.outlook.stalled[stage]):
            yield Advice(
                f"{_terms(stalled)} cannot finish {stage}: too few people are left to ask. "
                f"Invite more, or lower the number in the protocol.{_on_skips(state, stage)}",
                "See the terms",
                f"{state.url('terms')}?stalled={stage}",
                is_problem=True,
                stage=stage,
            )
    if reported := reported_terms(state.admin).count():
        text = f"Annotators have reported the phrases of {_terms(reported)}."
        yield Advice(text, "See the reports", f"{state.url('terms')}?reported=1")


def _cost_of_rating(state: StudyState) -> str:
    bill = state.outlook.estimate.bill
    text = f"Rating costs about {money(round(bill.cost, 2), state.study.currency)}"
    extras = []
    if state.terms.states[State.SCREENING]:
        extras.append("the words that are expected to pass screening")
    if bill.checks:
        extras.append("practice and checks")
    return f"{text}, which also covers {', and '.join(extras)}." if extras else f"{text}."


def _on_skips(state: StudyState, stage: Stage) -> str:
    """Where everyone rates every term, one skip leaves a term short, however many people came."""
    if stage != Stage.RATING:
        return ""
    desks = state.study.desks.filter(stage=stage)
    skipped = Task.objects.filter(desk__in=desks, state=Task.State.SKIPPED).values("term")
    stalled = progress.stalled_terms(state.study, stage)
    if not stalled.filter(kind=Term.Kind.WORD, pk__in=skipped).exists():
        return ""
    return (
        " Someone who skipped or reported a word is not asked again. On the word’s page, you "
        "can have it rated again or strike it out. You can also release without it."
    )


def _on_phrases(state: StudyState, rating: progress.StageProgress) -> Iterator[Advice]:
    """Before rating opens, every phrase is worth a look. After that, the doubtful ones are."""
    check, is_open = ("Check phrases", state.url("check-phrases")), rating.is_open
    if missing := state.terms.states[State.NEEDS_PHRASE]:
        text = f"{_terms(missing)} cannot be rated until an author accepts or writes a phrase."
        # With nothing else to rate, annotators stand idle for this.
        yield Advice(text, *check, is_problem=is_open and not rating.waiting)
    if rating.waiting and (unchecked := unchecked_in_rating(state.study, only_doubtful=is_open)):
        kind = "doubtful phrase" if is_open else "phrase"
        text = (
            f"Authors have yet to check {counted(unchecked, kind)}. Changing a phrase costs "
            "nothing until its term has been rated."
        )
        yield Advice(text, *check)


def _on_budget(state: StudyState) -> Iterator[Advice]:
    study, pay = state.study, state.url("pay")
    if study.budget is None:
        return
    if state.terms.states[State.RATING]:
        cheapest = study.crowd_links.filter(is_open=True).order_by("base_reward").first()
        if not budget.affordable_tasks(study, 1):
            text = "The budget is used up, and terms still need ratings."
            yield Advice(text, "See the estimate", pay, is_problem=True)
        elif cheapest and not has_room_for_a_visit(study, cheapest):
            text = "The budget has no room for another visit, so the crowd is turned away."
            yield Advice(text, "See the estimate", pay, is_problem=True)
    if unpaid := len(ledger.unpaid_tasks(study)):
        text = f"The budget had no room to pay for {counted(unpaid, 'late rating')}."
        yield Advice(text, "Raise the budget", state.url("protocol"), is_problem=True)


def advice_on_pay(state: StudyState) -> Iterator[Advice]:
    """Say what is wrong with the pay, and what is due."""
    study, pay = state.study, state.url("pay")
    hourly = payouts.usual_hourly(state.accounts)
    if hourly is not None and hourly < study.hourly_floor:
        text = (
            f"Annotators earn {money(hourly, study.currency)} an hour, which is "
            "below the minimum that you set."
        )
        yield Advice(text, "See the pay", pay, is_problem=True)
    # Nothing can be done about someone's pay until their visit is over.
    due = [each for each in payouts.payable(state.accounts) if each.hold != payouts.Hold.VISITING]
    if undecided := payouts.total_undecided(due):
        text = (
            f"{money(undecided, study.currency)} of pay is held back until it is known what "
            "the platform paid. Upload Prolific’s export, or record it on each person’s "
            "page."
        )
        yield Advice(text, "Reconcile", pay)
    if owed := payouts.total_owed(due):
        owed_to = counted(sum(account.owed > 0 for account in due), "annotator")
        yield Advice(f"You owe {money(owed, study.currency)} to {owed_to}.", "Pay them", pay)


def _on_release(state: StudyState) -> Iterator[Advice]:
    ready, release = state.terms.words.states[State.READY], state.release
    make = ("Make a release", state.url("new-release"))
    if state.is_blind:
        text = "Scores are hidden from you: others have rated terms that you may be asked about."
        yield Advice(text, "See how to end that", state.url("blindness"))
    elif not ready:
        if state.terms.words.total and not state.has_work_ahead(Stage.REVIEW):
            text = "No term is left to release. Lower the cut, or add words."
            yield Advice(text, "See the terms", state.url("terms"))
    elif not release:
        yield Advice(f"{_terms(ready)} ready.", *make)
    elif release.lexicon.is_withdrawn:
        yield Advice(f"{release} is withdrawn. {_terms(ready)} ready.", *make)
    elif changes := state.out_of_date["release"]:
        yield Advice(f"{release} is out of date. {in_words(changes)}", *make)
    elif state.corpus.months and not release.lexicon.analyses.exists():
        text = f"{release} has not been used yet."
        yield Advice(text, "Open the release", release.get_absolute_url())


def _on_sentences(state: StudyState) -> Iterator[Advice]:
    is_rated = not state.terms.of(Term.Kind.SENTENCE).states[State.RATING]
    for each in state.study.sentence_rounds.all():
        action = ("Open the round", each.get_absolute_url())
        if each.is_open:
            if is_rated:
                yield Advice(f"{each} is rated. End it to get its labelled texts.", *action)
        elif (labelled := present_set(each)) and is_out_of_date(labelled):
            yield Advice(f"The labelled texts of {str(each).lower()} are out of date.", *action)


def _on_results(state: StudyState) -> Iterator[Advice]:
    if state.result and (changes := state.out_of_date["result"]):
        text = f"The latest result, “{state.result}”, is out of date. {in_words(changes)}"
        yield Advice(text, "Open the result", state.result.get_absolute_url())


def _on_people(state: StudyState) -> Iterator[Advice]:
    """Too few people are no problem until there are terms for them."""
    study, is_problem = state.study, state.terms.total > 0
    by_page: dict[tuple[str, str, str], list[people.Shortage]] = {}
    for each in state.shortages:
        if each.role == Role.ANNOTATOR and study.rated_by == RatedBy.CROWD:
            page = ("No crowd link is open.", "Make a crowd link", state.url("crowd"))
        else:
            who = "co-authors" if study.rated_by == RatedBy.AUTHORS else f"{each.role}s"
            page = ("There are too few people.", f"Invite {who}", state.invitation_url(each.role))
        by_page.setdefault(page, []).append(each)
    for (lack, action, url), shortages in by_page.items():
        text = " ".join([lack, *map(str, shortages)])
        if not state.admin.is_author and any(each.role == Role.AUTHOR for each in shortages):
            text += " You can be an author too: add that role to yours under People."
        lacks_raters = any(each.role == Role.ANNOTATOR for each in shortages)
        if lacks_raters and study.members.filter(is_author=True, is_annotator=False):
            text += " Authors can rate too, if you add the annotator’s role to theirs."
        yield Advice(text, action, url, is_problem=is_problem)
