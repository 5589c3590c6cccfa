"""A topic model. Its chains run side by side, one on each free worker."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from analysis.kinds.topics.figures import topic_choices
from analysis.kinds.topics.tables import examples_table, topics_table
from analysis.shared.results.exhibits import Exhibit, Figure, Table
from analysis.shared.running.trained_part import TrainedPart
from lexiwright.econometrics.printed_tables import printed
from lexiwright.topics.lda import Chain, sample_chain
from lexiwright.topics.settings import TopicSettings
from lexiwright.topics.stemming import stem
from lexiwright.topics.summary import describe_topics
from studies.files import replacing, save


class Topics(TrainedPart):
    title = "Topics"

    def pieces(self) -> list[Any]:
        """Give each chain a piece of its own."""
        return self.settings(TopicSettings).runs

    def work(self, piece: list[int]) -> dict[str, Any]:
        """Sample one chain, and leave it in a file for the last step."""
        (topics, chain), settings = piece, self.settings(TopicSettings)
        stems, file = stem(self.documents, settings), f"chain-{topics}-{chain}.npz"
        sampled = sample_chain(stems, topics, chain, settings, self.run.report)
        with replacing(self.draft(file)) as draft:
            sampled.save(draft)
        self.hand_over(stems=pd.DataFrame({"name": stems.names}))
        return {"file": file} | self.text_size()

    def take_results(self, results: list[dict[str, Any]]) -> None:
        """Keep the best chain, and store its assignments for later analyses."""
        super().take_results(results)
        chains = [Chain.load(self.draft(result["file"])) for result in results]
        stems = self.handed("stems")["name"].to_numpy(object)
        self.model = describe_topics(self.documents, stems, chains, self.parameters["topics"])
        save(self.folder / "assignments.parquet", self.model.assignments.to_parquet(index=False))

    def exhibits(self) -> Iterator[Exhibit]:
        """Show the topics, the chains' scores and typical documents."""
        topics, choices = self.model.topics, self.model.choices
        yield topics_table(topics)
        advice = (
            "Prefer high coherence (clearer topics) and low perplexity (a better fit "
            "to words that the model has not seen)."
        )
        if choices["topics"].nunique() > 1:
            yield Figure("choices-chart", "How many topics?", topic_choices(choices), advice)
        shown = printed(choices.assign(kept=choices["kept"].map({True: "yes", False: ""})))
        yield Table("choices", "Runs of the model (chains)", choices, advice, shown)
        examples = self.model.examples.assign(date=self.model.examples["date"].dt.strftime("%F"))
        yield examples_table(examples)

    def publish(self) -> dict[str, Any]:
        """Record which documents the assignments belong to."""
        return {"documents_checksum": self.documents.checksum}
