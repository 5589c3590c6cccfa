"""Simulated news and markets, with topics, a scare and a change of meaning planted in them."""

import numpy as np
import pandas as pd
import pyarrow as pa

from lexiwright.formats.documents.reader import SCHEMA
from lexiwright.text.arrays.training_documents import join_documents

SUBJECTS = {
    "virus": "virus vaccine hospital patient outbreak nurse fever quarantine clinic infection",
    "trade": "tariff export import customs steel treaty cargo port quota shipping",
    "sport": "goal match coach league striker stadium referee season trophy keeper",
}
WORRY = ["uncertain", "uncertainty", "fear", "fears", "worries", "dread", "doubt"]
POSITIVE = ["strong", "gain", "improved", "solid", "upbeat", "robust"]
NEGATIVE = ["weak", "loss", "declined", "poor", "gloomy", "frail"]
SCORES = dict.fromkeys(POSITIVE, 0.5) | dict.fromkeys(NEGATIVE, -0.5)
NEWS = {
    True: "profit bonus hiring record boom dividend surplus rally orders demand",
    False: "layoff default closure debt slump arrears deficit strike lawsuit recall",
}
SCARE = "2019-07"


def headlines(per_day=6, last="2019-09-30"):
    """Invent news of one subject each. In the month of the scare, the virus and worry take over."""
    rng, documents = np.random.default_rng(0), []
    for day in pd.date_range("2019-01-01", last).strftime("%F"):
        is_scare = day.startswith(SCARE)
        for _ in range(per_day):
            subject = rng.choice(list(SUBJECTS), p=[0.7, 0.15, 0.15] if is_scare else None)
            words = rng.choice(SUBJECTS[subject].split(), 30).tolist()
            if rng.random() < (0.8 if is_scare else 0.2):
                words += rng.choice(WORRY, 6).tolist()
            documents.append({"date": day, "section": subject, "text": " the ".join(words)})
    return documents


def reports(years=(2016, 2017, 2018, 2019), per_year=60, source="Bulletin", turning="solid"):
    """Invent reports in which, from 2018, the word `turning` stands among bad news."""
    rng, documents = np.random.default_rng(len(source)), []
    for year in years:
        for number in range(per_year):
            words = []
            for word in rng.choice(list(SCORES), 4):
                is_good = word in POSITIVE and not (word == turning and year >= 2018)
                around = rng.choice(NEWS[is_good].split(), 8).tolist()
                words += [*around[:4], word, *around[4:]]
            date = f"{year}-{number % 12 + 1:02}-15"
            documents.append({"date": date, "source": source, "text": " ".join(words)})
    return documents


def egarch_returns(x, seed, mean=(0.05, 0.0, 0.0, 0.0), variance=(-0.1, 0.0, 0.9, 0.15, -0.1)):
    """Simulate returns. `mean` is b0, b1, b and θ; `variance` is ω, c, β, α and γ."""
    (b0, b1, b, theta), (omega, c, beta, alpha, gamma) = mean, variance
    returns, r, error, log_variance, z = [], 0.0, 0.0, 0.0, 0.0
    for value, shock in zip(x, np.random.default_rng(seed).standard_normal(len(x)), strict=True):
        log_variance = omega + c * value + beta * log_variance + alpha * abs(z) + gamma * z
        r = b0 + b1 * r + b * value + theta * error + shock * np.exp(log_variance / 2)
        z, error = shock, shock * np.exp(log_variance / 2)
        returns.append(r)
    return np.array(returns)


def as_documents(rows, with_titles=False):
    """Give the rows in the form on which models are trained."""
    blank = dict.fromkeys(("id", "title", "source", "section"), "")
    dated = [
        blank | row | {"date": pd.Timestamp(row["date"]).date() if row.get("date") else None}
        for row in rows
    ]
    return join_documents([pa.Table.from_pylist(dated, SCHEMA)], with_titles=with_titles)
