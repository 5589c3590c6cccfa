"""Releases through the API."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.field_limits import CUT_RANGE
from annotation.models import Term
from annotation.queue.progress import count_terms
from annotation.raters.groups import known_groups
from lexicon import field_limits, queries
from lexicon.api.lexicons import EntryListRoute
from lexicon.api.serializers import (
    EntrySerializer,
    OmissionSerializer,
    ReleaseSerializer,
    TrailSerializer,
)
from lexicon.downloads import BIBTEX_FILE, DESCRIPTIONS, release_download
from lexicon.filters import ChangeFilters, OmissionFilters
from lexicon.models import Release
from lexicon.releases import extending, making
from lexicon.releases.previews import ReleaseChoices
from lexiwright.lexicons.releases.redaction import KEEP, REMOVE
from lexiwright.text.sentences import single_spaced
from studies.access import ADMIN, TEAM
from studies.api.fields import counts_field, texts_field
from studies.api.frame import Filters, Strict, StudyAPIView
from studies.api.jobs import or_job, result_or_job
from studies.models import Job
from studies.models.base import MONEY_PLACES
from studies.models.studies import GROUP_LENGTH
from studies.showing.paging import Records


class ReleaseChoicesSerializer(Strict):
    """What is left out is as in the last release, apart from the notes and the DOI."""

    title = serializers.CharField(max_length=field_limits.LINE_LENGTH, required=False)
    authors = serializers.ListField(
        child=serializers.CharField(max_length=field_limits.LINE_LENGTH),
        min_length=1,
        max_length=field_limits.MOST_AUTHORS,
        required=False,
    )
    licence = serializers.ChoiceField(field_limits.LICENCE_CHOICES, required=False)
    doi = serializers.CharField(
        max_length=field_limits.LINE_LENGTH, validators=[field_limits.is_doi], required=False
    )
    notes = serializers.CharField(max_length=field_limits.TEXT_LENGTH, allow_blank=True, default="")
    has_examples = serializers.BooleanField(allow_null=True, default=None)
    names = serializers.DictField(
        child=serializers.ChoiceField([KEEP, REMOVE]),
        default=dict,
        help_text="What to do with each word in a preview's `doubts`, here and in later releases.",
    )
    groups = serializers.ListField(
        child=serializers.CharField(max_length=GROUP_LENGTH),
        default=list,
        help_text="Take only these groups' ratings. This is never as in the last release.",
    )
    least_ratings = serializers.IntegerField(
        default=None,
        allow_null=True,
        help_text="From those groups, for a term. By default their places, or else three.",
        **field_limits.LEAST_RATINGS_RANGE,
    )

    def validate_names(self, names: dict[str, str]) -> dict[str, str]:
        if not all(word.isalpha() for word in names):
            raise serializers.ValidationError("Give single words, as a preview's `doubts` does.")
        return {word.title(): choice for word, choice in names.items()}

    def validate_title(self, title: str) -> str:
        return single_spaced(title)

    def validate_authors(self, authors: list[str]) -> list[str]:
        return list(dict.fromkeys(map(single_spaced, authors)))


class NewReleaseSerializer(ReleaseChoicesSerializer):
    """What is left out is as in the last release, apart from the notes and the DOI."""

    approval = serializers.CharField(
        max_length=64, required=False, help_text="A preview's. Anything else is then refused."
    )


class PublicTextSerializer(serializers.Serializer):
    kind, about, text = (serializers.CharField() for _ in range(3))


class ReleasePreviewSerializer(serializers.Serializer):
    version = serializers.IntegerField(source="record.version")
    approval = serializers.CharField(help_text="Send it, with the same choices, to make this.")
    reference, methods = serializers.CharField(), serializers.CharField()
    typed, examples = PublicTextSerializer(many=True), PublicTextSerializer(many=True)
    doubts = serializers.DictField(
        child=texts_field(), help_text="The passages with each word that is also a name."
    )


class NextReleaseSerializer(serializers.Serializer):
    ready = serializers.IntegerField()
    ready_pairs = serializers.IntegerField()
    omitted = counts_field(help_text="By state.")


class NoticeSerializer(Strict):
    notice = serializers.CharField(max_length=field_limits.TEXT_LENGTH)


class ChangeSerializer(serializers.Serializer):
    term = serializers.CharField()
    change = serializers.CharField()
    before = serializers.FloatField(allow_null=True)
    after = serializers.FloatField(allow_null=True)
    forms_added = serializers.CharField()
    forms_removed = serializers.CharField()


class NewRoundSerializer(Strict):
    words = texts_field(default=list)
    min_count = serializers.IntegerField(required=False, **CUT_RANGE)
    lexicon = serializers.IntegerField(required=False, help_text="Its terms that have a sign.")
    again = texts_field(default=list, help_text="Terms to rate afresh.")
    approval = serializers.CharField(
        max_length=64, required=False, help_text="A plan's. Any other round is then refused."
    )
    start = serializers.BooleanField(default=False, help_text="Otherwise only say what would be.")


class PlannedRoundSerializer(serializers.Serializer):
    new, again, rated, forms, rejected, under_way, unusable = (texts_field() for _ in range(7))
    waiting = texts_field()
    approval = serializers.CharField(help_text="Send it with `start` to start only this round.")
    most_ratings = serializers.IntegerField()
    most_cost = serializers.DecimalField(None, MONEY_PLACES)


class TrailFilters(Filters):
    """A trail is asked for by its term."""

    text = serializers.CharField(help_text="The term.")


class ReleaseRoute(StudyAPIView):
    """The whole team may read releases, and only admins may make or share them."""

    roles, write_roles = TEAM, ADMIN

    def release(self, version: int) -> Release:
        """Find one of the study's releases, or answer "not found"."""
        return queries.find_release(self.member.study, version)

    def choices(self, sent: dict[str, Any]) -> ReleaseChoices:
        """Fill in what a request left out from the last release."""
        usual = making.usual_choices(self.member.study)
        notes, has_examples, names = map(sent.pop, ("notes", "has_examples", "names"))
        has_examples = usual.has_examples if has_examples is None else has_examples
        groups = sorted(set(known_groups(self.member.study, sent.pop("groups"))))
        least = sent.pop("least_ratings")
        citation = replace(usual.citation, **sent)
        return ReleaseChoices(citation, has_examples, notes, usual.names | names, groups, least)

    def show(self, release: Release, status: int = 200) -> Response:
        """Answer with the release's description."""
        shown = ReleaseSerializer(release, context=self.get_serializer_context())
        return Response(shown.data, status=status)


class ReleaseListView(ReleaseRoute):
    """A release freezes the terms that are ready. It is private at first."""

    @extend_schema(summary="List releases, newest first", responses=ReleaseSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.page_of(queries.releases_of(self.member.study), ReleaseSerializer)

    @extend_schema(
        summary="Make a release",
        request=NewReleaseSerializer,
        responses=or_job(ReleaseSerializer, 201),
    )
    def post(self, request: Request, slug: str) -> Response:
        sent = self.read(NewReleaseSerializer)
        approval = sent.pop("approval", "")
        made = making.begin_release(self.member, self.choices(sent), approval)
        return result_or_job(made) if isinstance(made, Job) else self.show(made, 201)


class ReleasePreviewView(ReleaseRoute):
    """Gives the exact text that a release with these choices would hold, and releases nothing."""

    @extend_schema(
        summary="Preview a release",
        request=ReleaseChoicesSerializer,
        responses=ReleasePreviewSerializer,
    )
    def post(self, request: Request, slug: str) -> Response:
        choices = self.choices(self.read(ReleaseChoicesSerializer))
        return Response(
            ReleasePreviewSerializer(making.preview_release(self.member.study, choices)).data
        )


class NextReleaseView(StudyAPIView):
    """Counts the terms that are ready now, and the others by their state."""

    roles = ADMIN

    @extend_schema(summary="Count what a release would hold", responses=NextReleaseSerializer)
    def get(self, request: Request, slug: str) -> Response:
        counts = count_terms(self.member.study)
        states, pairs = counts.words.states, counts.of(Term.Kind.PAIR).states[Term.State.READY]
        ready = states.pop(Term.State.READY, 0)
        return Response({"ready": ready, "ready_pairs": pairs, "omitted": states})


class ReleaseView(ReleaseRoute):
    """Gives a release with its citation, its method and the checksums of its files."""

    @extend_schema(summary="Read a release", responses=ReleaseSerializer)
    def get(self, request: Request, slug: str, version: int) -> Response:
        return self.show(self.release(version))


class ReleaseEntryListView(ReleaseRoute, EntryListRoute):
    """Lists a release's entries. Unless an order is given, exact matches come first."""

    @extend_schema(summary="Search a release", responses=EntrySerializer(many=True))
    def get(self, request: Request, slug: str, version: int) -> Response:
        return self.entries_of(self.release(version).lexicon)


class TrailView(ReleaseRoute):
    """Gives what each stage made of a term, whether it was released or left out."""

    filters = TrailFilters

    @extend_schema(summary="Follow a term from corpus to verdict", responses=TrailSerializer)
    def get(self, request: Request, slug: str, version: int) -> Response:
        release, text = self.release(version), self.query().validated_data["text"]
        row = queries.find_trail(release, text, self.member)
        return Response(TrailSerializer(row).data)


class OmissionListView(ReleaseRoute):
    """Lists the study's terms that the release does not hold, each with its state."""

    filters = OmissionFilters

    @extend_schema(summary="List the terms left out", responses=OmissionSerializer(many=True))
    def get(self, request: Request, slug: str, version: int) -> Response:
        release = self.release(version)
        page: Any = self.paginate_queryset(self.query().narrow(release.omissions.order_by("term")))
        queries.hide_owed(self.member, page)
        return self.get_paginated_response(OmissionSerializer(page, many=True).data)


class ReleaseFileView(ReleaseRoute):
    """Gives one of a release's files, exactly as it was first written, or its `citation.bib`."""

    @extend_schema(
        summary="Download a release",
        parameters=[OpenApiParameter("name", str, "path", enum=[*DESCRIPTIONS, BIBTEX_FILE])],
        responses={(200, "application/octet-stream"): bytes, (200, "text/csv"): bytes},
    )
    def get(self, request: Request, slug: str, version: int, name: str) -> HttpResponse:
        return release_download(request, self.release(version), name)


class ChangeListView(ReleaseRoute):
    """Lists the terms that differ between an earlier release and this one."""

    filters = ChangeFilters

    @extend_schema(summary="List changes since another", responses=ChangeSerializer(many=True))
    def get(self, request: Request, slug: str, version: int, since: int) -> Response:
        table = queries.release_differences(self.release(since), self.release(version))
        return self.page_of(Records(self.query().narrow(table)), ChangeSerializer)


class PublishView(ReleaseRoute):
    """Lets anyone read the release, at an address that stays for good."""

    @extend_schema(summary="Make a release public", request=None, responses=ReleaseSerializer)
    def post(self, request: Request, slug: str, version: int) -> Response:
        release = self.release(version)
        making.publish(self.member, release)
        return self.show(release)


class WithdrawReleaseView(ReleaseRoute):
    """Puts a notice in the release's place. Sending it again edits the notice."""

    @extend_schema(
        summary="Withdraw a release", request=NoticeSerializer, responses=ReleaseSerializer
    )
    def post(self, request: Request, slug: str, version: int) -> Response:
        release = self.release(version)
        making.withdraw(self.member, release, self.read(NoticeSerializer)["notice"])
        return self.show(release)


class NewRoundView(ReleaseRoute):
    """Says what would become of more words and, with `start`, sends the new ones to screening."""

    @extend_schema(
        summary="Plan or start a new round",
        request=NewRoundSerializer,
        responses=or_job(PlannedRoundSerializer),
    )
    def post(self, request: Request, slug: str, version: int) -> Response:
        release, sent = self.release(version), self.read(NewRoundSerializer)
        if "lexicon" in sent:
            sent["lexicon"] = queries.find_lexicon(self.member.study, sent["lexicon"])
        starts, approval = sent.pop("start"), sent.pop("approval", None)
        planned = extending.plan_round(release, **sent)
        if starts and (job := extending.start_round(self.member, release, planned, approval).job):
            return result_or_job(job)
        return Response(PlannedRoundSerializer(planned).data)
