"""Fields that the serializers of every app use."""

from typing import Any

from rest_framework import serializers


def texts_field(**options: Any) -> serializers.ListField:
    """Make a field for a list of words or other short texts."""
    return serializers.ListField(child=serializers.CharField(), **options)


def counts_field(**options: Any) -> serializers.DictField:
    """Make a field for counts by name."""
    return serializers.DictField(child=serializers.IntegerField(), **options)
