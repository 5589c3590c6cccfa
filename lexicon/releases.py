"""Freezing the terms that are ready into a numbered release."""

from django.db.models import Count, F, QuerySet

from annotation.models import Judgement, Term
from annotation.progress import count_terms
from corpus.queries import checksum
from lexicon.methods.forms import assign_forms, inflections
from lexicon.models import Entry, Lexicon, Release, polarity_of
from studies import audit, protocol
from studies.errors import Refused
from studies.locks import locked
from studies.models import Member, Stage, Study

State = Term.State


def make_release(actor: Member, notes: str = "") -> Release:
    # The dictionary takes a second to load, which should not be spent holding the lock.
    inflections("release")
    with locked(actor.study) as study:
        entries = _entries(study)
        if not entries:
            raise Refused("No term is ready yet: a term needs all its ratings and any review.")
        digest = checksum([(entry.term, entry.score, entry.forms) for entry in entries])
        last = study.releases.select_related("lexicon").order_by("version").last()
        if last and last.lexicon.checksum == digest:
            raise Refused(f"Nothing has changed since release {last.version}.")
        version = last.version + 1 if last else 1
        polarities = [polarity_of(entry.score) for entry in entries]
        lexicon = Lexicon.objects.create(
            study=study,
            name=f"{study.name}, release {version}",
            checksum=digest,
            is_simulated=study.is_simulated,
            created_by=actor,
            **{name: polarities.count(name) for name in ("negative", "neutral", "positive")},
        )
        for entry in entries:
            entry.lexicon = lexicon
        Entry.objects.bulk_create(entries)
        omitted = count_terms(study).states
        del omitted[State.READY]
        audit.record(actor, "Made a release", version=version, terms=len(entries))
        return Release.objects.create(
            study=study,
            lexicon=lexicon,
            version=version,
            notes=notes,
            protocol=protocol.snapshot(study),
            omitted=omitted,
        )


def _entries(study: Study) -> list[Entry]:
    ready: QuerySet[Term] = study.terms.filter(state=State.READY)
    terms = list(ready.select_related("phrase").order_by(F("count").desc(nulls_last=True), "text"))
    counted = Judgement.objects.filter(
        term__in=ready, stage=Stage.RATING, status=Judgement.Status.COUNTED
    )
    ratings = dict(counted.values_list("term").annotate(Count("id")))
    # A disputed term must not slip in as a form of another.
    disputed = study.terms.filter(state__in=[State.REVIEW, State.REMOVED])
    forms = assign_forms(
        {term.text: term.part_of_speech.split() for term in terms},
        barred=list(disputed.values_list("text", flat=True)),
    )
    return [
        Entry(
            term=term.text,
            score=float(term.score or 0),
            forms=forms[term.text],
            ratings=ratings[term.pk],
            example={key: getattr(term.phrase, key) for key in ("text", "start", "end")},
        )
        for term in sorted(terms, key=lambda term: term.text)
    ]
