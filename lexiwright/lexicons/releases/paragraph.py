"""The methods paragraph of a release, which states only what its record shows."""

from collections import Counter
from collections.abc import Iterator

from lexiwright.languages import ENGLISH, LANGUAGES
from lexiwright.lexicons.releases.record import SIMULATED, Record
from lexiwright.lexicons.releases.who_rated import on_models, on_people, on_review
from lexiwright.ratings.spending.sharing import floor_for
from lexiwright.wording import counted


def methods_paragraph(record: Record) -> str:
    """Write how the release was made, for a paper's methods section."""
    parts = (_sources, _screening, _budget, _rating, _review, _pairs, _reviewers, _outcome)
    sentences = [sentence for part in parts for sentence in part(record)]
    return " ".join([SIMULATED] * record.is_simulated + sentences)


def _sources(record: Record) -> Iterator[str]:
    funnel = record.funnel
    yield (
        "We built the lexicon with Lexiwright, following Barbaglia, Consoli, Manzan, "
        "Tiozzo Pezzoli and Tosetti (“Sentiment Analysis of Economic Text: A Lexicon-Based "
        "Approach”)."
    )
    if not (dimension := record.dimension).is_sentiment:
        yield (
            f"In place of sentiment, it measures {dimension}, from {dimension.low} "
            f"({'−1' if dimension.is_two_sided else 0}) to {dimension.high} (1)."
        )
    if record.language != ENGLISH:
        yield f"Its terms are in {LANGUAGES[record.language]}, and we listed their forms ourselves."
    if funnel["candidates"]:
        yield (
            f"From a corpus of {counted(funnel['documents'], 'document')} "
            f"({counted(funnel['words'], 'word')}) we parsed the sentences that mention one of "
            f"{counted(funnel['concepts'], 'concept')}, which gave "
            f"{counted(funnel['phrases'], 'phrase')} and "
            f"{counted(funnel['candidates'], 'candidate term')}."
        )
        if shipped := funnel["default_concepts"]:
            which = "The" if shipped == funnel["concepts"] else f"{shipped:,} of the"
            yield f"{which} concepts came from Lexiwright’s model-labelled list."
    cut = record.protocol.get("min_count")
    how = f", with a frequency cut of {counted(cut, 'occurrence')}" if cut else ""
    yield f"We considered {counted(funnel['terms'], 'term')}{how}."


def _screening(record: Record) -> Iterator[str]:
    funnel, protocol = record.funnel, record.protocol
    carries = record.dimension.carries
    if funnel["screened"]:
        judges = f"at least {protocol['votes_to_keep']} of {protocol['votes_per_word']}"
        if protocol["votes_per_word"] == 1:
            judges = "the author who read it"
        yield (
            f"Authors screened {counted(funnel['screened'], 'word')}, keeping one when {judges} "
            f"judged that it {carries}; this left out {funnel['screened_out']:,}."
        )
    if unscreened := funnel["joined_without_vote"]:
        yield f"We added {counted(unscreened, 'term')} without a vote."


def _budget(record: Record) -> Iterator[str]:
    funnel, protocol = record.funnel, record.protocol
    if "rating_budget" not in protocol:
        return
    how = "evenly, since they had not been weighed in a corpus"
    if funnel["weighed"]:
        weight = (
            "the deviation of its monthly frequency" if funnel["months"] > 1 else "its frequency"
        )
        how = f"by each one’s weight in the corpus’s index, which we took from {weight} alone"
    most = protocol["ratings_per_term"]
    each = f"{floor_for(most)} to {most}" if floor_for(most) < most else most
    yield (
        "Departing from the published method, we shared a budget of "
        f"{counted(protocol['rating_budget'], 'rating')} among the terms {how}. A term’s share "
        f"was {each} ratings, or none."
    )
    if any("rating_budget" in amendment["changes"] for amendment in record.amendments):
        yield "Ratings given before the budget changed were kept."


def _rating(record: Record) -> Iterator[str]:
    funnel = record.funnel
    sizes = set(map(len, record.ratings.values()))
    each = f"{min(sizes)} to {max(sizes)} times" if len(sizes) > 1 else counted(max(sizes), "time")
    early = ", stopping early where annotators agreed"
    yield (
        f"In all, {counted(funnel['annotators'], 'annotator')} gave "
        f"{counted(funnel['ratings'], 'rating')} to {counted(funnel['rated'], 'term')}. Each term "
        f"was shown in a typical phrase and rated {each}"
        f"{early if record.protocol.get('adaptive_rating') and len(sizes) > 1 else ''}, on a "
        f"scale from {record.dimension.scale} in steps of 0.1; its score is the median."
    )
    yield from on_people(record.raters)
    if made := funnel.get("made_phrases"):
        accepted = funnel["made_phrases_accepted"]
        by_whom = f"; an author accepted {accepted:,} of these" if accepted else ""
        yield (
            f"For {counted(made, 'term')}, the phrase was not quoted from a corpus, but made from "
            f"a plain pattern{' and accepted by an author' if accepted == made else by_whom}."
        )
    if excluded := funnel["excluded_ratings"]:
        yield f"We excluded a further {counted(excluded, 'rating')} of these terms."
    names = {"alpha": "Krippendorff's α (interval)", "icc": "ICC(1,1)", "split_half": "split-half"}
    figures = [
        f"{name} {record.reliability[key]:.2f}".replace("-0", "−0")
        for key, name in names.items()
        if record.reliability.get(key) is not None
    ]
    if figures:
        yield f"The reliability of these ratings was: {', '.join(figures)}."
    yield from on_models(record.raters)


def _dispute(record: Record) -> str:
    dimension, protocol = record.dimension, record.protocol
    if not dimension.is_two_sided:
        return f"the standard deviation of its ratings was at least {protocol['dispute_spread']}"
    return (
        f"at least {protocol['dispute_percent']}% of its ratings were {dimension.high} and as "
        f"large a share {dimension.low}"
    )


def _review(record: Record) -> Iterator[str]:
    funnel, protocol = record.funnel, record.protocol
    rule = f"A term was disputed when {_dispute(record)}"
    if not funnel["disputed"] and not funnel["removed"]:
        noun = "word" if record.pairs.ratings else "term"
        yield f"{rule}." if funnel.get("unreviewed") else f"{rule}; no {noun} was."
        return
    yield (
        f"{rule}. We put {counted(funnel['disputed'], 'disputed term')} to a panel of "
        f"{counted(protocol['reviewers_per_term'], 'author')}, where one objection was enough for "
        f"removal; this removed {funnel['removed']:,}."
    )


def _reviewers(record: Record) -> Iterator[str]:
    yield from on_review(record.raters)
    if unreviewed := record.funnel.get("unreviewed"):
        yield f"We left out {counted(unreviewed, 'term')} that needed a review of this score."


def _pairs(record: Record) -> Iterator[str]:
    pairs = record.pairs
    if not pairs.ratings:
        return
    given = [rater for ratings in pairs.ratings.values() for rater, _ in ratings]
    yield (
        f"Under the same rules, {counted(len(set(given)), 'annotator')} gave "
        f"{counted(len(given), 'rating')} to {counted(len(pairs.ratings), 'pair')} of a concept "
        f"and a direction, such as “{min(pairs.ratings)}”, each shown in a phrase and rated as a "
        "whole statement."
    )
    rated = [each.trail["rating"] for listed in (pairs.terms, pairs.omitted) for each in listed]
    if disputed := sum(rating["is_disputed"] for rating in rated if rating):
        yield f"We put {counted(disputed, 'disputed pair')} to review."
    if removed := len(pairs.ratings) - len(pairs.terms):
        yield f"The review removed {counted(removed, 'pair')}."
    if pairs.terms:
        yield (
            f"The aspect measure uses the scores of {counted(len(pairs.terms), 'pair')} in place "
            "of their concepts’ polarities."
        )


def _outcome(record: Record) -> Iterator[str]:
    funnel = record.funnel
    if struck := funnel["struck"]:
        yield f"We struck out {counted(struck, 'term')}, as the replication bundle lists."
    if waiting := funnel.get("waiting"):
        yield f"We left {counted(waiting, 'term')} without a share for a later round."
    if too_few := funnel.get("too_few"):
        yield f"We left out {counted(too_few, 'term')} that had too few ratings from these raters."
    if unfinished := funnel["unfinished"]:
        yield f"We left out {counted(unfinished, 'term')} on which work had not finished."
    if record.amendments:
        yield (
            f"We made {counted(len(record.amendments), 'amendment')} to the protocol after work "
            "had begun, listed in the replication bundle; the settings given here are the last."
        )
    counts = Counter(record.dimension.class_of(term.score) for term in record.terms)
    *lower, highest = (f"{counts[name]:,} {name}" for name in record.dimension.classes)
    yield (
        f"Version {record.version} holds {counted(funnel['released'], 'term')} "
        f"({', '.join(lower)} and {highest}) and {counted(funnel['forms'], 'inflected form')}."
    )
