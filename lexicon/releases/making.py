"""Freezing the terms that are ready into a numbered release, publishing it and withdrawing it."""

import hashlib
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.urls import reverse
from django.utils import timezone

from annotation.models import Term
from annotation.queue.backlog import TermsJob
from annotation.terms.jobs import MOST_TERMS_AT_ONCE
from lexicon.lexicons import add_rows, digest_of, drafting, finish_draft
from lexicon.models import NAME_LENGTH, Omission, Publication, Release, Withdrawal
from lexicon.releases import previews
from lexicon.releases.freshness import keep_for_checks
from lexicon.releases.groups import check_anonymous
from lexicon.releases.previews import (
    ReleaseChoices,
    ReleasePreview,
    check_ready,
    preview_of,
    read_settled,
)
from lexiwright.garbage import collector_paused
from lexiwright.lexicons.releases.bundle import make_bundle
from lexiwright.lexicons.releases.exports import export_files
from lexiwright.lexicons.releases.paragraph import methods_paragraph
from lexiwright.lexicons.releases.record import Citation, Record
from lexiwright.wording import listed
from studies import audit
from studies.database.bulk import ignore_progress
from studies.database.locks import locked
from studies.errors import Refused
from studies.files import save
from studies.jobs.control import start_job
from studies.jobs.kinds import Report
from studies.models import Job, Member, Study

MADE = "{} is made. It is private, and will never change."
UNSETTLED = (
    "A change has not reached every term yet, so what a release would hold is not known. "
    "Let its job end, or resume it, and look again."
)
OMISSION_FIELDS = ("term", "state", "score", "count", "example", "trail")


def latest_release(study: Study) -> Release | None:
    """Give the release with the highest version, even if it is withdrawn."""
    return study.releases.select_related("lexicon__withdrawal").order_by("version").last()


def usual_choices(study: Study) -> ReleaseChoices:
    """Give the last release's choices, without its notes. A DOI is never reused."""
    if last := latest_release(study):
        return ReleaseChoices(
            Citation(**last.citation | {"doi": ""}), last.has_examples, names=last.names
        )
    return ReleaseChoices(
        Citation(study.name, [f"The {study.name.removeprefix('The ')} team"]), True
    )


@collector_paused()
def preview_release(study: Study, choices: ReleaseChoices) -> ReleasePreview:
    """Give all that a release would say now, and keep it for approval."""
    _check_settled(study)
    preview = preview_of(read_settled(study, choices), choices)
    _check_differs(study, preview.record)
    previews.keep_preview(study, preview)
    return preview


def begin_release(actor: Member, choices: ReleaseChoices, approval: str = "") -> Release | Job:
    """Make a release at once, or start a job for it if the study is large.

    Given a preview's `approval`, it freezes exactly what that preview held, or nothing.
    """
    _check_settled(actor.study)
    check_ready(actor.study, choices)
    if actor.study.terms.count() <= MOST_TERMS_AT_ONCE:
        return _make_now(actor, choices, approval)
    with locked(actor.study) as study:
        if (job := last_release_job(study)) and job.is_active:
            raise Refused("A release is being made already.")
        return start_job(actor, ReleaseJob, "Make a release", **asdict(choices), approval=approval)


def last_release_job(study: Study) -> Job | None:
    """Give the latest job that was to make a release, however it ended."""
    return study.jobs.filter(kind=ReleaseJob.name).order_by("id").last()


class ReleaseJob(TermsJob):
    """This job makes the release of a large study."""

    name = "release"
    has_settings = True

    def settings_page(self) -> str:
        """Lead to the form for a new release, filled in as it was."""
        return reverse("new-release", args=[self.study.slug], query={"like": self.job.pk})

    def choices(self) -> ReleaseChoices:
        """Give what the admin chose when they started the job."""
        sent = self.job.parameters | {"citation": Citation(**self.job.parameters["citation"])}
        sent.pop("approval", None)
        # A job that 0.1.0 queued may leave the choice of examples open.
        chosen = {name: value for name, value in sent.items() if value is not None}
        return replace(usual_choices(self.study), **chosen)

    @collector_paused()
    def finish(self, results: list[Any]) -> Release:
        """Write the release's files and rows as a draft."""
        approval = self.job.parameters.get("approval", "")
        draft = _drafted_release(self.job.started_by, self.choices(), approval, self.report)
        release = self.drafts.enter_context(draft)
        keep_for_checks(release)
        return release

    def publish(self, finished: Release) -> dict[str, Any]:
        """Turn the draft into a release, which stays private."""
        _finish_release(self.job.started_by, finished)
        return {"version": finished.version, "summary": MADE.format(finished)}

    def unfinished_files(self) -> set[Path]:
        """List the folders that belong to no release."""
        folders = set((self.study.folder / "releases").glob("*"))
        return folders - {release.folder for release in Release.objects.filter(study=self.study)}


def _check_settled(study: Study) -> None:
    if study.backlog.exists():
        raise Refused(UNSETTLED)


def _check_differs(study: Study, record: Record) -> None:
    last = latest_release(study)
    if not last or last.lexicon.is_withdrawn or last.fingerprint != _fingerprint(record):
        return
    # Stored fingerprints do not cover these, and a corrected reason deserves a release.
    struck = [term for term in record.all_omitted if term.state == Term.State.STRUCK]
    before = {
        row.term: row.struck_because for row in last.omissions.filter(state=Term.State.STRUCK)
    }
    if before == {term.term: term.trail["struck_because"] for term in struck}:
        raise Refused(f"Nothing has changed since release {last.version}.")


def make_release(
    actor: Member,
    notes: str = "",
    citation: Citation | None = None,
    has_examples: bool | None = None,
) -> Release:
    """Freeze the terms that are ready. No later change or upgrade alters a byte of its files."""
    usual = usual_choices(actor.study)
    has_examples = usual.has_examples if has_examples is None else has_examples
    return _make_now(
        actor, ReleaseChoices(citation or usual.citation, has_examples, notes, usual.names)
    )


@collector_paused()
def _make_now(actor: Member, choices: ReleaseChoices, approval: str = "") -> Release:
    with _drafted_release(actor, choices, approval) as release:
        _finish_release(actor, release)
    return release


def _finish_release(actor: Member, release: Release) -> None:
    with locked(actor.study) as study:
        if study.releases.filter(version=release.version).exists():
            raise Refused(f"{release} was made a moment ago. Look at it before making another.")
        finish_draft(release.lexicon)
        if release.groups:
            # It can give a score to a term that the study itself is still rating.
            unrevealed = study.terms.filter(revealed_at=None)
            for rows in (release.lexicon.entries, release.lexicon.pairs):
                unrevealed.filter(text__in=rows.values("term")).update(revealed_at=timezone.now())
        release.save()
        audit.record(actor, "Made a release", version=release.version, terms=release.lexicon.size)
    previews.forget_previews(study)


@contextmanager
def _drafted_release(
    actor: Member, choices: ReleaseChoices, approval: str, report: Report = ignore_progress
) -> Iterator[Release]:
    """A release with all its files and rows, which nobody sees yet. An error removes them.

    The lock is held only for moments, because raters need it for every answer.
    """
    snapshot = read_settled(actor.study, choices)
    study = snapshot.study
    report(0.2)
    preview = preview_of(snapshot, choices)
    del snapshot  # The files need its memory.
    _check_differs(study, preview.record)
    if approval:
        preview = previews.approved_preview(study, approval, preview)
    record = preview.record
    release = _describe(study, record, choices)
    report(0.45)
    name = f"{study.name} (release {release.version})"
    if choices.groups:
        name = f"{name[:-1]}, from {listed(choices.groups)})"
        name = name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 2]}…)"
    facts = {
        "is_simulated": record.is_simulated,
        "created_at": preview.taken_at,
        "language": record.language,
    }
    try:
        _write_files(release, record)
        report(0.85)
        with drafting(
            actor, name, record.terms, pairs=record.pairs.terms, dimension=record.dimension, **facts
        ) as release.lexicon:
            add_rows(release.lexicon, Omission, OMISSION_FIELDS, record.all_omitted)
            report(1)
            yield release
    except Exception:
        # A commit can succeed and its acknowledgement be lost.
        if not Release.objects.filter(key=release.key).exists():
            shutil.rmtree(release.folder, ignore_errors=True)
        raise


def _fingerprint(record: Record) -> str:
    removed = [term for term in record.all_omitted if term.state == Term.State.REMOVED]
    held = [record.terms, removed, record.citation, record.has_examples, record.notes]
    # Left out where it says nothing, so that earlier releases' fingerprints still compare.
    raters = [] if record.raters.is_usual else [replace(record.raters, basis="")]
    return digest_of([*held, record.protocol, *raters, *record.pairs.terms])


def _describe(study: Study, record: Record, choices: ReleaseChoices) -> Release:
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
        fingerprint=_fingerprint(record),
        names=choices.names,
        groups=choices.groups,
        rater_groups=record.raters.group_of,
        basis=record.raters.basis,
        key=secrets.token_hex(8),
    )


def _write_files(release: Release, record: Record) -> None:
    files = export_files(record)
    files["replication.zip"] = make_bundle(record, files["lexicon.csv"], release.methods)
    try:
        for name, content in files.items():
            save(release.folder / name, content)
    except OSError as error:
        raise Refused(f"The release's files could not be stored: {error.strerror}.") from error
    release.files = {
        name: {"sha256": hashlib.sha256(content).hexdigest(), "bytes": len(content)}
        for name, content in files.items()
    }


def publish(actor: Member, release: Release) -> bool:
    """Let anyone read a release, unless it has been withdrawn, and say whether it was private."""
    with locked(actor.study):
        if Withdrawal.objects.filter(lexicon=release.lexicon).exists():
            raise Refused(f"{release} has been withdrawn. Make a new release to publish.")
        if not Publication.objects.filter(release=release).exists():
            check_anonymous(release)
        release.publication, is_new = Publication.objects.get_or_create(release=release)
        if is_new:
            audit.record(actor, "Made a release public", version=release.version)
    return is_new


def withdraw(actor: Member, release: Release, notice: str) -> bool:
    """Give the public a notice in place of the release, and say whether that was a change.

    Doing it again edits the notice.
    """
    if not (notice := notice.strip()):
        raise Refused("Say why the release is withdrawn: those who cited it will want to know.")
    with locked(actor.study):
        if Withdrawal.objects.filter(lexicon=release.lexicon, notice=notice).exists():
            return False
        release.lexicon.withdrawal, is_new = Withdrawal.objects.update_or_create(
            lexicon=release.lexicon, defaults={"notice": notice}
        )
        action = "Withdrew a release" if is_new else "Edited a withdrawal's notice"
        audit.record(actor, action, version=release.version, notice=notice)
    return True
