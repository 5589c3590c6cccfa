"""The reference's worked examples are read from its pages, and must be what the code gives."""

import re

import pandas as pd
import pytest

import lexiwright
from harness.source import CHECKOUT
from lexiwright.ratings.intervals import median_interval
from lexiwright.ratings.spending.adaptive import ratings_wanted


def page(name):
    return (CHECKOUT / f"docs/reference/{name}.md").read_text("utf-8").replace("−", "-")


def found(name, pattern):
    return re.search(pattern, " ".join(page(name).split())).groups()


def aspect_totals(texts, lexicon=None):
    scored = lexiwright.score(list(texts), lexicon, measure="aspect", workers=1)
    return list(scored["value"] * scored["words"])


def test_each_rule_of_the_aspect_measure():
    rules = page("aspect").partition("| Rule | Text | Score |")[2].partition("\n\n")[0]
    shown = {
        text.strip(): float(score)
        for texts, score in re.findall(r"\| ([^|]+) \| ([+-][\d.]+) \|", rules)
        for text in texts.split(";")
    }
    sentence, total = found("aspect", r'"(Despite[^"]+)" scores [^=]+= (\d+)')
    shown[sentence] = float(total)
    assert len(shown) > 20
    assert dict(zip(shown, aspect_totals(shown), strict=True)) == pytest.approx(shown)


def test_the_lexicons_words_under_the_aspect_measure():
    words = re.findall(r"\*(\w+)\* at (-?\d) adds\s+(nothing|-?\d\.\d+)", page("aspect"))
    lexicon = {word: float(score) for word, score, _ in words}
    shown = [float(adds.replace("nothing", "0")) for *_, adds in words]
    assert len(shown) == 3
    assert aspect_totals([f"It was {word}." for word in lexicon], lexicon) == pytest.approx(shown)


def test_when_adaptive_rating_stops():
    rows = re.findall(r"^\| ([\d., ]+) \| [\d.]+ \| \d+% \| (Yes|No)", page("methods"), re.M)
    stops = [ratings_wanted([*map(float, row.split(","))], 10, 20) == 3 for row, _ in rows]
    assert len(rows) == 3 and stops == [shown == "Yes" for _, shown in rows]


def test_a_medians_interval():
    pattern = r"Ratings of (\S+), (\S+) and (\S+) give (\S+) to (\S+), at (\d+)%"
    *ratings, low, high, level = map(float, found("release-files", pattern))
    assert median_interval(ratings) == (low, high, level / 100)


def test_coverage_and_precision():
    labels = ["positive"] * 3 + ["negative"] * 2
    texts = ["boom one", "boom two", "plain three", "boom four", "slump five"]
    labelled = pd.DataFrame({"text": texts, "label": labels})
    figures = lexiwright.evaluate(labelled, {"boom": 1, "slump": -1}).iloc[0]
    shown = found("evaluation", r"Its coverage is (\d+)% and its precision (\d+)%")
    assert [100 * figures[name] for name in ("coverage", "precision")] == [*map(int, shown)]
