"""A study's groups of raters beside each other, and its models beside its people."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from annotation.quality.reliability import Ratings
from annotation.raters.declaring import models_of
from lexiwright.ratings.comparing import (
    GroupFigures,
    GroupPair,
    ModelAgreement,
    compare_groups,
    describe_groups,
    gaps_between,
    group_medians,
    model_agreement,
)
from studies.database.bulk import plain_ids
from studies.models import Member, Study

GAPS_SHOWN = 20
NO_GROUP = "(no group)"


@dataclass(frozen=True)
class Gap:
    """The groups' medians of this term differ."""

    id: int
    term: str
    medians: dict[str, float | None]


@dataclass(frozen=True)
class GroupComparison:
    """This is all that the quality page says of groups."""

    groups: list[GroupFigures] = field(default_factory=list)
    pairs: list[GroupPair] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)


@dataclass(frozen=True)
class ModelRecord:
    """A model has given so many ratings. Its `agreement` is None for a blind reader."""

    member: Member
    ratings: int
    agreement: ModelAgreement | None


def compare_study_groups(study: Study, ratings: Ratings) -> GroupComparison:
    """Compare the groups by every rating that is not excluded, whether or not it has a slot."""
    groups = dict(study.members.exclude(group="").values_list("id", "group"))
    if not groups:
        return GroupComparison()
    columns = {"item": ratings.terms, "rater": ratings.members, "rating": ratings.scores}
    table = pd.DataFrame(columns)[~ratings.is_excluded & ratings.is_of_word]
    names = sorted(set(groups.values()), key=str.casefold)
    places = table["rater"].map({pk: names.index(group) for pk, group in groups.items()})
    codes = places.fillna(len(names)).astype(int)
    table["group"] = pd.Categorical.from_codes(
        codes, pd.Index([*dict.fromkeys([*names, NO_GROUP])])
    )
    medians = group_medians(table)
    return GroupComparison(describe_groups(table), compare_groups(medians), _gaps(study, medians))


def _gaps(study: Study, medians: pd.DataFrame) -> list[Gap]:
    """Only terms that have a score are named: looking at another would not be noted."""
    scored = study.terms.words().exclude(twentieths=None)
    shown = medians[np.isin(medians.index, plain_ids(scored))]
    widest = gaps_between(shown).index[:GAPS_SHOWN].tolist()
    texts = dict(study.terms.filter(pk__in=widest).values_list("id", "text"))
    rows = shown.loc[widest].replace(np.nan, None).to_dict("index")
    return [Gap(pk, texts[pk], {str(g): m for g, m in rows[pk].items()}) for pk in widest]


def assess_models(study: Study, ratings: Ratings, *, has_sight: bool) -> list[ModelRecord]:
    """Set each model's ratings beside the people's counted ones."""
    people = ratings.terms[ratings.is_counted], ratings.scores[ratings.is_counted]
    terms, members, scores = ratings.by_models
    records = []
    for model in models_of(study):
        own = members == model.pk
        agreement = model_agreement(*people, terms[own], scores[own]) if has_sight else None
        records.append(ModelRecord(model, int(own.sum()), agreement))
    return records
