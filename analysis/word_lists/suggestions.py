"""Suggested additions to the word lists. A job finds them, and authors decide on each."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from analysis.models import WordSuggestion
from analysis.word_lists import versions
from corpus.queries import chunks_of
from corpus.storage import ChunkFiles
from lexiwright.errors import InputError
from lexiwright.lexicons.wordnet import open_wordnet
from lexiwright.measures.aspect.vocabulary.lists import parse_entry
from lexiwright.measures.aspect.vocabulary.suggesting import (
    suggest_words,
)
from studies import audit
from studies.access import ANALYSTS
from studies.database.locks import locked
from studies.errors import Refused
from studies.jobs.control import start_job
from studies.jobs.kinds import JobKind
from studies.models import Job, Member, Study

# Enough text for the sample of sentences, however large the corpus.
MOST_CHUNKS = 24
SOURCES = {"wordnet": "WordNet", "corpus": "The corpus"}


def waiting_suggestions(study: Study) -> QuerySet[WordSuggestion]:
    """Give the suggestions that nobody has decided on."""
    return study.word_suggestions.filter(state=WordSuggestion.State.WAITING)


def last_search(study: Study) -> Job | None:
    """Give the latest search for suggestions, if there has been one."""
    return study.jobs.filter(kind=SuggestionJob.name).order_by("-pk").first()


def start_search(actor: Member) -> Job:
    """Start a search for suggestions, unless one is under way."""
    with locked(actor.study) as study:
        if (job := last_search(study)) and job.is_active:
            raise Refused("A search for suggestions is under way already.")
        version = versions.current_version(study).number
        return start_job(actor, SuggestionJob, "Suggest words for the lists", version=version)


def decide(
    actor: Member, suggestion: WordSuggestion, accept: bool, kind: str = ""
) -> versions.ListChange | None:
    """Decline a suggestion, or accept it and give the change to the lists.

    With `kind`, the word is accepted into another list than the suggested one.
    """
    state = WordSuggestion.State.ACCEPTED if accept else WordSuggestion.State.DECLINED
    with locked(actor.study) as study:
        undecided = waiting_suggestions(study).filter(pk=suggestion.pk)
        if not undecided.update(state=state, decided_by=actor):
            raise Refused(f"“{suggestion.word}” has been decided on already.")
        if not accept:
            label = versions.list_label(study, suggestion.kind)
            audit.record(actor, "Declined a suggested word", word=suggestion.word, list=label)
            return None
        entry = parse_entry(
            suggestion.word, kind or suggestion.kind, suggestion.parts, study.dimension
        )
        change = versions.save_words(actor, [entry])
        waiting_suggestions(study).filter(word=suggestion.word).delete()
        return change


class SuggestionJob(JobKind):
    name = "word-suggestions"
    roles = ANALYSTS
    shares = (0.01, 0.01, 0.98)

    def finish(self, results: list[Any]) -> dict[str, Any]:
        """Find words that nobody has decided on, without WordNet if it is not to be had."""
        lists = versions.version_of(self.study, self.job.parameters["version"]).lists
        decided = self.study.word_suggestions.exclude(state=WordSuggestion.State.WAITING)
        barred = set(decided.values_list("word", flat=True))
        wordnet, problem = None, ""
        try:
            wordnet = open_wordnet()
        except InputError as error:
            problem = f"WordNet was left out: {error}"
        found = suggest_words(lists, wordnet, self._texts(), barred)
        return {"found": found.corpus + found.wordnet, "problem": problem}

    def _texts(self) -> Iterator[list[str]]:
        places = list(chunks_of(self.study).values_list("place", flat=True))
        places = places[:: len(places) // MOST_CHUNKS + 1]
        for done, place in enumerate(places):
            self.report(0.4 * done / len(places))
            yield ChunkFiles(self.study, place).read_texts()

    def publish(self, finished: dict[str, Any]) -> dict[str, Any]:
        """Store the new suggestions beside those that still wait."""
        # Those that still wait keep their ids, since an author may be looking at them.
        WordSuggestion.objects.bulk_create(
            (WordSuggestion(study=self.study, **each._asdict()) for each in finished["found"]),
            ignore_conflicts=True,
        )
        return {
            "version": self.job.parameters["version"],
            "suggestions": len(finished["found"]),
            "problem": finished["problem"],
        }
