"""Lexicons, releases and their terms as the API shows them."""

from rest_framework import serializers

from corpus.api.fields import PassageSerializer
from lexicon.downloads import bibtex_of, public_address
from lexicon.models import Entry, Lexicon, Omission, Release
from lexicon.releases.freshness import release_changes
from studies.api.dimensions import DimensionSerializer
from studies.api.fields import counts_field, texts_field
from studies.api.freshness import ChangesSince


class RatedPhraseSerializer(PassageSerializer):
    made = serializers.BooleanField(default=False, help_text="From a pattern, not from the corpus.")


class LexiconSerializer(serializers.ModelSerializer):
    terms = serializers.IntegerField(source="size")
    pairs = serializers.IntegerField(source="pair_count", help_text="List them with `kind=pair`.")
    categories = texts_field()
    release = serializers.IntegerField(
        source="release.version", allow_null=True, help_text="Its version, if it is a release."
    )
    is_withdrawn = serializers.BooleanField()
    dimension = DimensionSerializer()
    negative = serializers.IntegerField(help_text="Terms below 0, at the dimension's low end.")
    positive = serializers.IntegerField(help_text="Terms above 0, at its high end.")

    class Meta:
        model = Lexicon
        fields = [
            *("id", "name", "release", "terms", "negative", "neutral", "positive", "forms"),
            *("categories", "origin", "checksum", "is_simulated", "is_withdrawn", "created_at"),
            *("dimension", "pairs", "language"),
        ]


class FileSerializer(serializers.Serializer):
    sha256 = serializers.CharField()
    bytes = serializers.IntegerField()


class ReleaseSerializer(serializers.ModelSerializer):
    lexicon = LexiconSerializer()
    public_url = serializers.SerializerMethodField()
    bibtex = serializers.SerializerMethodField()
    withdrawal_notice = serializers.CharField(source="lexicon.withdrawal.notice", allow_null=True)
    funnel = counts_field()
    files = serializers.DictField(child=FileSerializer())
    changes_since = ChangesSince(release_changes)
    groups = texts_field()

    class Meta:
        model = Release
        fields = [
            *("version", "lexicon", "notes", "has_examples", "citation", "public_url"),
            *("withdrawal_notice", "funnel", "reliability", "protocol", "amendments", "methods"),
            *("files", "changes_since", "groups", "bibtex"),
        ]

    def get_public_url(self, release: Release) -> str | None:
        """Give the address to cite, or None while the release is private."""
        return public_address(self.context["request"], release) or None

    def get_bibtex(self, release: Release) -> str:
        """Give the citation as a BibTeX entry."""
        return bibtex_of(self.context["request"], release)


class EntrySerializer(serializers.ModelSerializer):
    polarity = serializers.CharField(help_text="neutral, or an end of the lexicon's dimension.")
    categories, forms = texts_field(), texts_field()
    example = RatedPhraseSerializer(allow_null=True)

    class Meta:
        model = Entry
        fields = [
            *("term", "score", "polarity", "categories", "forms", "ratings", "spread"),
            *("ci_low", "ci_high", "ci_level", "count", "example"),
        ]


class OmissionSerializer(serializers.ModelSerializer):
    reasons = texts_field()
    hides_reasons = serializers.BooleanField(help_text="True while you owe the term a verdict.")
    struck_because = serializers.CharField()

    class Meta:
        model = Omission
        fields = ["term", "state", "score", "count", "reasons", "hides_reasons", "struck_because"]


class TrailSerializer(serializers.Serializer):
    term = serializers.CharField()
    state = serializers.CharField(default="released")
    score = serializers.FloatField(allow_null=True)
    count = serializers.IntegerField(allow_null=True)
    example = RatedPhraseSerializer(allow_null=True)
    trail = serializers.JSONField(
        help_text="A stage is null if it never finished, or if you owe the `reopened` one."
    )
