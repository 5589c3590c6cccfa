"""Filling a study's cache folder, which in a large study would keep its first pages waiting."""

from annotation.planning.activity import keep_days
from annotation.quality.rating_cache import keep_ratings
from corpus.candidate_table import candidate_table
from corpus.queries import current_extraction
from lexicon.columns import columns_of
from lexicon.lexicons import usable_lexicons
from lexicon.releases.freshness import keep_for_checks
from lexicon.releases.making import latest_release
from studies.models import Study


def fill_cache(study: Study) -> None:
    """Make all that rating, extraction and releasing keep up as a study goes along."""
    keep_ratings(study)
    keep_days(study)
    if extraction := current_extraction(study):
        candidate_table(extraction)
    for lexicon in usable_lexicons(study):
        columns_of(lexicon)
    if release := latest_release(study):
        keep_for_checks(release)
