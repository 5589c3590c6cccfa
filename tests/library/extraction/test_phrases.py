from dataclasses import replace

import pytest

from lexiwright.extraction.candidates import merge_tallies
from lexiwright.extraction.chunks import extract_chunk
from lexiwright.extraction.concepts import Concept, default_concepts
from lexiwright.extraction.counting.same_words import same_words
from lexiwright.extraction.phrases.doubts import doubts_about
from lexiwright.extraction.phrases.made_phrases import made_phrase
from lexiwright.extraction.phrases.signs import sentiment_signs

CONCEPTS = default_concepts()


def marked(example):
    text, start, end = example["text"], example["start"], example["end"]
    return f"{text[:start]}[{text[start:end]}]{text[end:]}"


def examples(term, *texts, concepts=CONCEPTS, signs=None):
    signs = signs or sentiment_signs(concepts)
    tally = extract_chunk(texts, concepts, signs=signs).tally
    return merge_tallies([tally], signs).candidates.set_index("term").loc[term, "examples"]


def first(term, *texts, **choices):
    example = examples(term, *texts, **choices)[0]
    return "made" if example["made"] else "found", marked(example)


def doubts(phrase, **choices):
    start, end = phrase.index("["), phrase.index("]") - 1
    return doubts_about(phrase.replace("[", "").replace("]", ""), start, end, **choices)


@pytest.mark.parametrize(
    ("text", "term", "phrase"),
    [
        ("Dealers said that sales fell sharply in March.", "fall", "sales [fell]"),
        ("Strong exports persisted.", "persist", "exports [persisted]"),
        ("Demand remained weak in most areas.", "weak", "Demand remained [weak]"),
        ("Stores blamed a drop in demand, we heard.", "drop", "a [drop] in demand"),
        ("The outlook for inflation worsened.", "inflation", "The outlook for [inflation]"),
        ("Growth in exports slowed.", "slow", "exports [slowed]"),
        ("We saw a steep drop in demand.", "drop", "[drop] in demand"),
        ("The reforms were meant to boost productivity.", "boost", "to [boost] productivity"),
        ("The strike hampered exports.", "hamper", "[hampered] exports"),
        ("Exports benefited from a weak currency.", "benefit", "Exports [benefited]"),
        ("The euro area economy weakened.", "weaken", "The euro area economy [weakened]"),
        ("Fiscal policy remained prudent.", "prudent", "Fiscal policy remained [prudent]"),
        (
            "The recovery was fragile, and conditions are fragile.",
            "fragile",
            "conditions are [fragile]",
        ),
        ("Global production increased rapidly.", "production", "Global [production]"),
        (
            "High unemployment in the region persisted.",
            "unemployment",
            "[unemployment] in the region",
        ),
    ],
)
def test_a_phrase_is_cut_down_until_no_other_word_has_a_sign(text, term, phrase):
    assert first(term, text) == ("found", phrase)


@pytest.mark.parametrize(
    ("text", "term", "phrase"),
    [
        ("Sales fell sharply.", "sharply", "Economic activity changed [sharply]"),
        ("The recovery remained highly uneven.", "uneven", "Economic activity was [uneven]"),
        ("Uncertainty receded.", "recede", "Economic activity [receded]"),
        ("Interest rates climbed.", "climb", "Economic activity [climbed]"),
        ("The plan mitigated the recession.", "mitigate", "The policy [mitigated] the effects"),
        ("The deep recession ended.", "deep", "A [deep] change in economic activity"),
        ("The brutal recession ended.", "brutal", "A [brutal] effect on the economy"),
        ("Banks are facing losses on loans.", "face", "The economy [faced] the changes"),
        ("The recovery lost steam.", "lose", "Economic activity [lost] steam"),
        ("We lend to large banks.", "large", "A [large] change in economic activity"),
        ("We saw the effect of the slump on exports.", "slump", "The [slump] in economic activity"),
        ("We saw a steep drop in demand.", "steep", "A [steep] change in economic activity"),
        ("Production increased rapidly.", "production", "News about [production]"),
        ("We looked at the level of lending rates.", "lending", "News about [lending]"),
        ("They published data on the stock of vacancies.", "stock", "News about [stocks]"),
        ("The economy shrank.", "economy", "News about the [economy]"),
    ],
)
def test_a_phrase_is_made_where_the_corpus_has_nothing_fit(text, term, phrase):
    assert first(term, text) == ("made", phrase)
    assert doubts(phrase) == []


def test_a_made_phrase_takes_the_head_that_the_corpus_gives_the_word():
    texts = ["The storm hampers weak exports.", "The strike hampers weak exports."]
    assert first("hamper", *texts) == ("made", "The policy [hampered] exports")


def test_a_heading_in_capitals_is_the_phrase_only_for_want_of_another():
    heading, sentence = "STRENGTHENING THE ECONOMY", "We want to strengthen the national economy."
    assert first("strengthen", heading) == ("found", "[STRENGTHENING] THE ECONOMY")
    assert first("strengthen", heading, sentence)[1] == "to [strengthen] the national economy"


def test_a_word_that_suits_no_good_concept_keeps_its_neutral_one_but_never_a_price():
    currency = [f"The euro has depreciated since {month}." for month in ("May", "June", "July")]
    assert first("depreciate", *currency) == ("made", "The euro [depreciated]")
    prices = [f"Oil prices climbed in {month}." for month in ("May", "June", "July")]
    assert first("climb", *prices) == ("made", "Economic activity [climbed]")


def test_a_verb_is_not_cut_off_from_what_completes_it():
    text = "They acted to prevent financing conditions from tightening."
    assert first("prevent", text)[0] == "made"


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Growth in exports is slowing.", "slow"),
        ("They showed how resilient the economy was.", "resilient"),
        ("Losses mounted in the banking and insurance sectors.", "banking"),
        ("Shares of Global Capital fell.", "capital"),
    ],
)
def test_a_cut_that_would_break_the_grammar_or_a_name_is_not_made(text, term):
    assert first(term, text)[0] == "made"


def test_a_noun_that_stands_in_for_a_concept_adds_no_count():
    texts = ["The recovery was fragile, and conditions are fragile and tense."]
    counts = merge_tallies([extract_chunk(texts, CONCEPTS).tally]).candidates
    assert dict(zip(counts["term"], counts["count"], strict=True)) == {"fragile": 1, "recovery": 1}


def test_the_corpuss_doubtful_phrases_follow_the_made_one():
    assert [marked(each) for each in examples("sharply", "Sales fell sharply.")[1:]] == [
        "Sales fell [sharply]"
    ]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Sales did not improve.", "improve"),
        ("Nobody believes that sales improved.", "improve"),
        ("Inflation accelerated.", "accelerate"),
        ("The growth of unemployment accelerated.", "accelerate"),
        ("Manufacturing Output weakened.", "weaken"),
    ],
)
def test_a_negation_a_bad_concept_or_a_heading_is_never_offered(text, term):
    assert [each["made"] for each in examples(term, text)] == [True]


def test_another_scale_has_other_clear_heads():
    signs = replace(
        sentiment_signs([Concept("price", 1), Concept("sales")]),
        unclear_nouns=frozenset(),
        plain_amount="prices",
    )
    assert first("climb", "Prices climbed.", signs=signs) == ("found", "Prices [climbed]")
    assert first("climb", "Sales climbed.", signs=signs) == ("made", "Prices [climbed]")


@pytest.mark.parametrize(
    ("phrase", "is_concept", "doubt"),
    [
        (
            "the recovery remained [highly] uneven",
            False,
            "People may rate “recovery” and “uneven” instead.",
        ),
        ("Sales [stop] rising", False, "People may rate “rising” instead."),
        ("Sales didn’t [improve]", False, "It is negated by “didn't”."),
        ("Unemployment [rose]", False, "Speaking of “unemployment” can reverse the sign."),
        ("Energy prices [rose]", False, "A rise in “energy prices” has no clear sign."),
        ("Spreads [narrowed]", False, "A rise in “spreads” has no clear sign."),
        ("the [stock] of vacancies", True, "Before “of”, the concept may have another sense."),
        ("to [prevent] financing conditions", False, "It starts in the middle of a clause."),
        ("Sales [benefited] from", False, "It stops in the middle of a clause."),
        ("[weak]", False, "The term stands alone."),
    ],
)
def test_a_typed_phrase_gets_its_doubt(phrase, is_concept, doubt):
    assert doubts(phrase, is_concept=is_concept) == [doubt]


@pytest.mark.parametrize(
    ("term", "part", "phrase"),
    [
        ("pick up", "", "Economic activity [picked up]"),
        ("shrink", "VERB NOUN", "Economic activity [shrank]"),
        ("subdued", "", "Economic activity was [subdued]"),
        ("slowdown", "NOUN", "The [slowdown] in economic activity"),
        ("poorly", "ADV", "Economic activity evolved [poorly]"),
        ("zombie firm", "", "News about [zombie firms]"),
    ],
)
def test_a_phrase_can_be_made_without_a_corpus(term, part, phrase):
    assert marked(made_phrase(term, part)) == phrase


def test_twins_are_forms_and_spellings_of_one_word():
    terms = "subdue subdued favourable favorable promise promising low lower rise rize"
    assert same_words(terms.split()) == [["subdue", "subdued"], ["favourable", "favorable"]]
