"""Freezing the terms that are ready into a numbered release, publishing it and withdrawing it."""

import hashlib
import secrets
import shutil
from dataclasses import asdict

from annotation.models import Term
from corpus.methods.collector import collector_paused
from lexicon.lexicons import digest_of, write_lexicon
from lexicon.methods.paragraph import methods_paragraph
from lexicon.methods.record import Citation, Record
from lexicon.models import Omission, Publication, Release, Withdrawal
from lexicon.snapshots import Snapshot
from studies import audit
from studies.bulk import insert_rows
from studies.errors import Refused
from studies.files import replacing
from studies.locks import locked
from studies.models import Member, Study

OMISSION_FIELDS = ("release", "term", "state", "score", "count", "example", "trail")


def latest_release(study: Study) -> Release | None:
    return study.releases.select_related("lexicon__withdrawal").order_by("version").last()


def usual_choices(study: Study) -> tuple[Citation, bool]:
    """The citation and the choice of examples, as in the last release. A DOI is never reused."""
    if last := latest_release(study):
        return Citation(**last.citation | {"doi": ""}), last.has_examples
    return Citation(study.name, [f"The {study.name.removeprefix('The ')} team"]), True


@collector_paused()
def make_release(
    actor: Member,
    notes: str = "",
    citation: Citation | None = None,
    has_examples: bool | None = None,
) -> Release:
    """Every file is written now and kept, so that no later change or upgrade alters a byte.

    The lock is held to read the study and again to store the result, but not in between: raters
    need it for every answer.
    """
    usual_citation, usually_has_examples = usual_choices(actor.study)
    with locked(actor.study) as study:
        if not study.terms.filter(state=Term.State.READY).exists():
            raise Refused("No term is ready yet: a term needs all its ratings and any review.")
        snapshot, last = Snapshot(study), latest_release(study)
    record = snapshot.record(
        citation or usual_citation,
        notes,
        has_examples=usually_has_examples if has_examples is None else has_examples,
    )
    release = _describe(study, record)
    if last and last.fingerprint == release.fingerprint and not last.lexicon.is_withdrawn:
        raise Refused(f"Nothing has changed since release {last.version}.")
    try:
        _write_files(release, record)
        with locked(study):
            if study.releases.filter(version=release.version).exists():
                raise Refused(f"{release} was made a moment ago. Look at it before making another.")
            release.lexicon = write_lexicon(
                actor,
                f"{study.name}, release {release.version}",
                record.terms,
                is_simulated=record.is_simulated,
                created_at=snapshot.taken_at,
            )
            release.save()
            insert_rows(Omission, release.pk, OMISSION_FIELDS, record.omitted)
            audit.record(actor, "Made a release", version=release.version, terms=len(record.terms))
    except Exception:
        shutil.rmtree(release.folder, ignore_errors=True)
        raise
    return release


def _describe(study: Study, record: Record) -> Release:
    removed = [term for term in record.omitted if term.state == Term.State.REMOVED]
    return Release(
        study=study,
        version=record.version,
        notes=record.notes,
        has_examples=record.has_examples,
        citation=asdict(record.citation),
        protocol=record.protocol,
        amendments=record.amendments,
        funnel=record.funnel,
        reliability=record.reliability,
        methods=methods_paragraph(record),
        fingerprint=digest_of(
            [
                record.terms,
                removed,
                record.citation,
                record.has_examples,
                record.notes,
                record.protocol,
            ]
        ),
        key=secrets.token_hex(8),
    )


def _write_files(release: Release, record: Record) -> None:
    from lexicon.methods.bundle import make_bundle
    from lexicon.methods.exports import export_files

    files = export_files(record)
    files["replication.zip"] = make_bundle(record, files["lexicon.csv"], release.methods)
    try:
        for name, content in files.items():
            with replacing(release.folder / name) as draft:
                draft.write_bytes(content)
    except OSError as error:
        raise Refused(f"The release's files could not be stored: {error.strerror}.") from error
    release.files = {
        name: {"sha256": hashlib.sha256(content).hexdigest(), "bytes": len(content)}
        for name, content in files.items()
    }


def publish(actor: Member, release: Release) -> None:
    with locked(actor.study):
        if Withdrawal.objects.filter(lexicon=release.lexicon).exists():
            raise Refused(f"{release} has been withdrawn. Make a new release to publish.")
        release.publication, is_new = Publication.objects.get_or_create(release=release)
        if is_new:
            audit.record(actor, "Made a release public", version=release.version)


def withdraw(actor: Member, release: Release, notice: str) -> None:
    """The public then gets the notice in place of the release. Doing it again edits the notice."""
    if not (notice := notice.strip()):
        raise Refused("Say why the release is withdrawn: those who cited it will want to know.")
    with locked(actor.study):
        release.lexicon.withdrawal, is_new = Withdrawal.objects.update_or_create(
            lexicon=release.lexicon, defaults={"notice": notice}
        )
        action = "Withdrew a release" if is_new else "Edited a withdrawal's notice"
        audit.record(actor, action, version=release.version, notice=notice)
