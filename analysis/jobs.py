"""The job that charts monthly economic pessimism over the corpus."""

from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from django.db import transaction

from analysis.models import Analysis
from corpus.queries import chunks_of, corpus_checksum, corpus_size
from lexicon.models import Lexicon
from studies.errors import Refused
from studies.files import replacing
from studies.jobs.control import start_job
from studies.jobs.kinds import JobKind, Plan
from studies.models import Member

if TYPE_CHECKING:
    import altair as alt
    import pandas as pd

CHUNKS_PER_STEP = 64


@transaction.atomic
def start_pessimism(actor: Member, lexicon: Lexicon) -> Analysis:
    if not corpus_size(actor.study).months:
        raise Refused("A monthly index needs documents with dates, and the corpus has none.")
    job = start_job(actor, PessimismJob, f"Monthly pessimism from {lexicon}")
    return Analysis.objects.create(study=actor.study, job=job, lexicon=lexicon)


class PessimismJob(JobKind):
    name = "pessimism"
    shares = (0.05, 0.75, 0.2)

    def plan(self) -> Plan:
        places = list(chunks_of(self.study).values_list("place", flat=True))
        return Plan(
            [places[at : at + CHUNKS_PER_STEP] for at in range(0, len(places), CHUNKS_PER_STEP)],
            {"corpus": corpus_checksum(self.study), "undated": corpus_size(self.study).undated},
        )

    def work(self, piece: list[str]) -> Any:
        import pandas as pd

        from analysis.methods.pessimism import Scorer, sum_by_month
        from corpus.storage import ChunkFiles
        from lexicon.tables import scores_with_forms

        scorer = Scorer(scores_with_forms(self.job.analysis.lexicon))
        sums = []
        for place in piece:
            files = ChunkFiles(self.study, place)
            dates = files.read_documents("date")["date"].to_numpy()
            sums.append(sum_by_month(scorer.score(files.read_words()), dates))
        return pd.concat(sums).groupby("month").sum().reset_index().to_dict("list")

    def finish(self, results: list[Any]) -> dict[str, Any]:
        import pandas as pd

        from analysis.methods.pessimism import monthly_pessimism
        from formats.writing import table_bytes
        from studies.charts import to_svg

        analysis = self.job.analysis
        table = monthly_pessimism(pd.DataFrame(r).set_index("month") for r in results if r["month"])
        for name, content in {
            "pessimism.csv": table_bytes(table, "csv"),
            "pessimism.svg": to_svg(_chart(table, analysis.lexicon)),
        }.items():
            with replacing(analysis.folder / name) as draft:
                draft.write_bytes(content)
        return {
            **self.job.plan,
            **{name: int(table[name].sum()) for name in ("documents", "words", "matches")},
            "months": int(table["pessimism"].count()),
            "lexicon": analysis.lexicon.checksum,
            "versions": {name: version(name) for name in ("lexiwright", "numpy", "pandas")},
        }

    def publish(self, finished: dict[str, Any]) -> dict[str, Any]:
        return finished


def _chart(table: "pd.DataFrame", lexicon: Lexicon) -> "alt.TopLevelMixin":
    import altair as alt

    from studies.charts import NAVY, month_axis

    # One month, or equal months, cannot be standardised.
    is_standard = table["standardised"].notna().any()
    shown = table.dropna(subset="pessimism").assign(month=lambda rows: rows["month"] + "-01")
    records: Any = shown.fillna(0).to_dict("records")
    axis = "Standard deviations from the mean" if is_standard else "Pessimism per word"
    base = alt.Chart(alt.InlineData(records)).encode(month_axis(len(table)))
    monthly = base.mark_circle(size=16 if is_standard else 60, color="#8fa3bf", opacity=1).encode(
        alt.Y("standardised:Q" if is_standard else "pessimism:Q", title=axis)
    )
    line = base.mark_line(color=NAVY, strokeWidth=1.8).encode(y="smoothed:Q")
    subtitle = [f"{lexicon}. Dots are months; the line is the 3-month moving average."]
    if lexicon.is_simulated:
        subtitle.append("Simulated: no person rated this lexicon.")
    layers = [monthly, line] if is_standard else [monthly]
    title = alt.Title("Economic pessimism", subtitle=subtitle)
    return alt.layer(*layers, title=title, width=760, height=320)
