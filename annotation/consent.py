"""Versioned consent. Nobody is handed work until they have agreed to the current version."""

from annotation.models import Consent, ConsentGiven, Desk
from lexiwright.dimensions import Dimension
from studies import audit
from studies.database.locks import locked
from studies.errors import Refused
from studies.models import Member, Stage, Study

_SUGGESTED_TEXT = """\
We are building a list of words for research on economic text. You will read short phrases and \
say how {what} one word in each is.

We record your ratings and how long each takes. Taking part is voluntary, and you can stop at \
any time."""


def suggested_text(dimension: Dimension) -> str:
    """Give the text with which a study's consent form starts."""
    ends = [dimension.high, dimension.low] if dimension.is_two_sided else [dimension.high]
    return _SUGGESTED_TEXT.format(what=" or ".join(ends))


def current_consent(study: Study) -> Consent | None:
    """Give the consent form in force, if one has been published."""
    return study.consents.filter(version=study.consent_version).first()


def publish_consent(actor: Member, text: str) -> Consent:
    """Put this text in force as a new version, unless it is in force already."""
    text = text.replace("\r\n", "\n").strip()
    with locked(actor.study) as study:
        current = current_consent(study)
        if current and current.text == text:
            return current
        study.consent_version += 1
        study.save(update_fields=["consent_version"])
        audit.record(actor, "Published a consent form", version=study.consent_version)
        return Consent.objects.create(study=study, version=study.consent_version, text=text)


def give_consent(member: Member, version: int) -> None:
    """Record that the member agrees, provided that this is still the present version."""
    with locked(member.study) as study:
        consent = current_consent(study)
        if consent is None or consent.version != version:
            raise Refused("The consent form has just changed. Please read it again.")
        desk = Desk.for_rating(member)
        if desk.consent_version != version:
            desk.consent_version = version
            desk.save(update_fields=["consent_version"])
            ConsentGiven.objects.create(consent=consent, member=member)


def needs_consent(member: Member) -> bool:
    """Say whether the member has yet to agree to the form in force."""
    version = member.study.consent_version
    agreed = member.desks.filter(stage=Stage.RATING, consent_version=version)
    return version > 0 and not agreed.exists()
