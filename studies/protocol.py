"""Editing the protocol, amending its frozen parts, and opening stages."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError

from lexiwright.wording import capitalised
from studies import audit, signals
from studies.database.locks import locked
from studies.errors import Refused
from studies.models import Member, Protocol, Stage, Study
from studies.models.studies import ROLE_FOR_STAGE

FIELDS = tuple(field.name for field in Protocol._meta.fields)
AMENDED = "Amended the protocol"

FROZEN_BY_STAGE: dict[str, set[str]] = {
    Stage.SCREENING: {
        "votes_per_word",
        "votes_to_keep",
        "collect_every_vote",
        "screening_instructions",
    },
    Stage.RATING: {
        "ratings_per_term",
        "adaptive_rating",
        "rating_budget",
        "rating_instructions",
        "negative_label",
        "positive_label",
        "dispute_percent",
        "dispute_spread",
        "currency",
    },
    Stage.REVIEW: {"reviewers_per_term", "collect_every_vote", "review_instructions"},
}


def frozen_fields(study: Study) -> set[str]:
    """Give the settings on which judgements already depend."""
    fields = {field for stage in study.begun_stages for field in FROZEN_BY_STAGE[stage]}
    return fields - {idle_field(study)}


def idle_field(study: Study) -> str:
    """Name the threshold for disputes that plays no part on the study's scale."""
    return "dispute_spread" if study.dimension.is_two_sided else "dispute_percent"


def spread_limit(study: Study) -> float | None:
    """Give the spread from which a term is disputed, or None where disputes are about sign."""
    return None if study.dimension.is_two_sided else float(study.dispute_spread)


def snapshot(study: Study) -> dict[str, Any]:
    """Give the protocol's settings as values that JSON can hold."""
    values = {field: getattr(study, field) for field in FIELDS}
    return {
        field: value if isinstance(value, int | str | None) else f"{value.normalize():f}"
        for field, value in values.items()
    }


def edit_protocol(actor: Member, values: Mapping[str, Any], reason: str = "") -> list[str]:
    """Change settings, and log and list those that changed.

    Changing what judgements already depend on is an amendment, and needs a reason.
    """
    with locked(actor.study) as study:
        before = snapshot(study)
        for field, value in values.items():
            # Browsers send line breaks as CRLF, which is no change to the text.
            setattr(study, field, value.replace("\r\n", "\n") if isinstance(value, str) else value)
        _check(study)
        changes = {
            field: {"from": before[field], "to": value}
            for field, value in snapshot(study).items()
            if value != before[field]
        }
        frozen = sorted(changes.keys() & frozen_fields(study))
        if "currency" in frozen:
            raise Refused("The currency cannot change once pay has been earned in it.")
        if frozen and not reason.strip():
            names = "; ".join(label(field) for field in frozen)
            raise Refused(f"Work has begun under these settings: {names}. Give a reason to amend.")
        study.save()
        if changes:
            action = AMENDED if frozen else "Edited the protocol"
            audit.record(actor, action, changes=changes, reason=reason.strip())
            signals.protocol_changed.send(Study, study=study, actor=actor, fields=set(changes))
    actor.study = study
    return list(changes)


def label(field: str) -> str:
    """Give a setting's name as the protocol page shows it."""
    [setting] = (each for each in Study._meta.fields if each.name == field)
    return capitalised(str(setting.verbose_name))


def _check(study: Study) -> None:
    try:
        study.clean_fields()
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Refused(f"{label(field)}: {messages[0]}") from None
    if study.votes_to_keep > study.votes_per_word:
        raise Refused("A word cannot need more yes votes than there are authors who screen it.")


def unseen_until_open(study: Study, stage: Stage) -> str:
    """Give a sentence to end a message about work that was sent to a stage, if that is closed."""
    who = f"{ROLE_FOR_STAGE[stage].label}s"
    return "" if stage in study.open_stages else f" {who} see nothing until {stage} is open."


def set_stage_open(actor: Member, stage: Stage, is_open: bool) -> bool:
    """Open or pause a stage, and say whether that was a change."""
    with locked(actor.study) as study:
        if is_change := (stage in study.open_stages) != is_open:
            study.open_stages = sorted({*study.open_stages} ^ {stage.value})
            study.save(update_fields=["open_stages"])
            audit.record(actor, f"{'Opened' if is_open else 'Paused'} {stage}")
    actor.study = study
    return is_change
