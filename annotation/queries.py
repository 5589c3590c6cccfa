"""Reads that the pages and the API share."""

from django.db.models import Q, QuerySet

from annotation.models import Judgement, Term
from studies.models import Member, Stage, Study


def raters_of(study: Study) -> QuerySet[Member]:
    """Annotators, and also those who have left and vendors' raters."""
    rated = study.desks.filter(stage=Stage.RATING).values("member")
    return study.members.filter(Q(is_annotator=True) | Q(pk__in=rated)).select_related("user")


def decided_judgements(term: Term, stage: Stage) -> QuerySet[Judgement]:
    """Nothing while the stage is undecided: someone who owes a judgement must not see others'."""
    counted = term.judgements.filter(stage=stage, status=Judgement.Status.COUNTED)
    # A term that was struck out in mid-stage may come back to it.
    is_open = term.state in (stage, Term.State.STRUCK) or (
        stage != Stage.SCREENING and term.twentieths is None
    )
    return counted.none() if is_open else counted.select_related("member__user").order_by("id")
