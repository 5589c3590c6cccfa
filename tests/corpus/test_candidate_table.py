from corpus.candidate_table import candidate_table
from corpus.jobs.extracting import start_extraction
from corpus.queries import current_extraction
from harness.team import run_jobs


def extract(team, text):
    team.import_documents([{"date": "2020-01-01", "text": text}])
    start_extraction(team.admin)
    run_jobs()
    return current_extraction(team.study)


def test_the_table_is_kept_at_once_and_is_never_another_extractions(
    team, django_assert_num_queries
):
    file = team.study.cache / "candidates.parquet"
    extract(team, "Demand was weak.")
    earlier = file.read_bytes()
    extraction = extract(team, "Demand was strong. Demand was strong again.")
    stored = dict(extraction.candidates.values_list("term", "count"))
    assert stored["strong"] == 2 and extraction.study

    with django_assert_num_queries(0):
        kept = candidate_table(extraction)
    file.write_bytes(earlier)
    for table in (kept, candidate_table(extraction)):
        assert {row["term"]: row["count"] for row in table.to_pylist()} == stored
