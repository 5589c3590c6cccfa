"""A study of simulated people in mid-rating. Import this after Django is set up."""

import random
from collections import Counter
from decimal import Decimal

from django.conf import settings
from django.db import connection
from django.db.models import Count, F
from django.test import Client

from annotation import checks, claims
from annotation.models import Check, Desk, Judgement, PayEntry, Task
from annotation.outcomes import settle
from annotation.terms import NewTerm, add_terms
from benchmarks.load import simulated_tenths
from studies import accounts, people, protocol
from studies.locks import locked
from studies.models import Member, Role, Stage


class RatingStudy:
    """It has a budget and hidden checks, so that every part of the rating path runs."""

    def __init__(self, terms: int, annotators: int) -> None:
        owner = accounts.create_account("admin@example.invalid", "Admin", None, is_owner=True)
        owner.is_simulated = True
        self.admin = people.create_study(owner, "Benchmark")
        self.annotators = [self._join(Role.ANNOTATOR, n) for n in range(annotators)]
        self.authors = [self._join(Role.AUTHOR, n) for n in range(5)]
        with locked(self.admin.study) as study:
            add_terms(study, map(_term, range(terms)))
            Desk.objects.bulk_create(
                Desk(study=study, member=member, stage=Stage.RATING, phase=Desk.Phase.WORK)
                for member in self.annotators
            )
        checks.add_starter_checks(self.admin)
        study.checks.filter(kind__in=[Check.Kind.PRACTICE, Check.Kind.QUALIFICATION]).delete()
        protocol.edit_protocol(self.admin, {"budget": Decimal(terms)})
        protocol.set_stage_open(self.admin, Stage.RATING, True)

    def _join(self, role: Role, number: int) -> Member:
        name = f"Simulated {role} {number}"
        user = accounts.create_account(f"{role}{number}@example.invalid", name, None)
        return self.admin.study.members.create(user=user, **{f"is_{role}": True})

    def cookie(self, member: Member) -> str:
        client = Client()
        client.force_login(member.user)  # type: ignore[arg-type]
        name = settings.SESSION_COOKIE_NAME
        return f"{name}={client.cookies[name].value}"

    def ratings(self) -> int:
        return Judgement.objects.filter(status=Judgement.Status.COUNTED).count()

    def fill(self, ratings: int, veterans: int) -> None:
        """End every lease, and let the first annotators bring the study up to this many ratings."""
        with locked(self.admin.study) as study:
            desks = list(study.desks.order_by("id"))
            claims.release(study, [desk.pk for desk in desks])
            met = set(Task.objects.values_list("term", "desk"))
            open_slots = study.slots.filter(stage=Stage.RATING, member=None).order_by("id")
            # Terms that have been begun are finished first, as the queue would have it.
            begun = {term for term, _ in met}
            places = sorted(
                open_slots.values_list("term", "term__text", "term__phrase"),
                key=lambda place: place[0] not in begun,
            )
            new = []
            for (term, text, phrase), count in Counter(
                places[: max(0, ratings - self.ratings())]
            ).items():
                shuffled = [*random.sample(desks[:veterans], veterans), *desks[veterans:]]
                for desk in [desk for desk in shuffled if (term, desk.pk) not in met][:count]:
                    shown = {"term_id": term, "phrase_id": phrase}
                    paid = {"rate": study.piece_rate, "is_paid": True}
                    new.append(
                        Judgement(
                            task=Task(desk=desk, state="answered", turn=1, **paid, **shown),
                            member_id=desk.member_id,
                            stage=Stage.RATING,
                            value=simulated_tenths(text),
                            milliseconds=round(random.lognormvariate(8, 0.4)),
                            status=Judgement.Status.SURPLUS,
                            **shown,
                        )
                    )
            Task.objects.bulk_create([rating.task for rating in new], batch_size=2000)
            Judgement.objects.bulk_create(new, batch_size=2000)
            PayEntry.objects.bulk_create(
                (PayEntry(member_id=r.member_id, task=r.task, amount=r.task.rate) for r in new),
                batch_size=2000,
            )
            for desk, count in Counter(rating.task.desk for rating in new).items():
                Desk.objects.filter(pk=desk.pk).update(
                    answered=F("answered") + count,
                    used=F("used") + count,
                    earned=desk.earned + count * study.piece_rate,
                    milliseconds=F("milliseconds") + count * 3000,
                )
            settle(study, [rating.term_id for rating in new])
        if connection.vendor == "postgresql":
            # What autovacuum would have done in the days that such a study takes.
            connection.cursor().execute("VACUUM ANALYZE")

    def most_ratings_on_a_term(self) -> int:
        counted = Judgement.objects.filter(status=Judgement.Status.COUNTED).values_list("term")
        return max(count for _, count in counted.annotate(Count("id")))


def _term(number: int) -> NewTerm:
    word = f"word{number}"
    example = {"text": f"Sales were {word} last quarter", "start": 11, "end": 11 + len(word)}
    return NewTerm(word, example, skips_screening=True)
