"""Timing every route that only reads, and the slower things that people ask of some."""

import shutil
import statistics
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.conf import settings

from analysis.kinds.catalogue import ANALYSIS_KINDS
from benchmarks.interfaces.stopwatch import Stopwatch
from lexicon.downloads import DESCRIPTIONS, TABLE_FORMATS
from lexicon.queries import ORDERS

REPEATS = 3
LAST = "page=99999"
REDIRECTS = {"home", "manual", "setup", "resume", "visit-end", "sign-in-code", "two-step"}
QUERIES = {
    "terms": ["q=ing", LAST, "order=score", "order=dispute", "reported=1", "stalled=rating"],
    "candidates": ["q=ing", LAST, "order=term", "kind=concepts"],
    "plan": ["min_count=2", "min_count=2&budget=1000&share_by_weight=True&crowd=True"],
    "pairs": ["number=500", LAST],
    "log": [LAST],
    "people": [LAST],
    "release": ["q=ing", LAST, *(f"order={order}" for order in ORDERS if order[0] == "-")],
    "release-omitted": ["q=ing", f"state=dropped&{LAST}"],
    "release-changes": [LAST, "csv"],
    "lexicon": ["q=ing", LAST],
    "compare": ["a={released}&b={scoring lexicon}", "a={released}&b={imported}"],
    "missing-words": ["lexicon={released}&most=500"],
    "analysis-point": ["by=year"],
    "api-terms": ["q=ing", "order=count&page=last", "page_size=1000"],
    "api-candidates": ["q=ing", "page=last", "page_size=1000"],
    "api-log": ["page=last", "action=Edited+the+protocol"],
    "api-ledger": ["page=last", "kind=bonus", "pseudonym={an annotator}", "page_size=1000"],
    "api-release-terms": ["q=ing", "order=-spread&page=last", "page_size=1000"],
    "api-release-omitted": ["page=last"],
}
# These two say nothing without a query.
NEEDED = {"enter": "PROLIFIC_PID=newcomer", "api-release-trail": "text={a released term}"}
ARGUMENTS: dict[str, list[dict[str, Any]]] = {
    "new-analysis": [{"kind": kind} for kind in ANALYSIS_KINDS if kind != "comparison"],
    "release-file": [{"name": name} for name in DESCRIPTIONS],
    "lexicon-file": [{"suffix": suffix} for suffix in TABLE_FORMATS],
    "analysis-file": [{"name": name} for name in ("report.html", "index.xlsx", "record.json")],
    "manual-page": [{"name": "CHANGELOG.md"}, {"name": "docs/architecture.md"}],
    "task-sheet": [{"suffix": "csv"}],
    "model-chart": [{"pk": "uncertainty"}, {"suffix": "png"}, {"suffix": "pdf"}],
}


def time_reads(watch: Stopwatch, only: tuple[str, ...] = (), note: str = "") -> Iterator[Any]:
    """Time the routes that read, each after a new rating so that no cache has an easy time."""
    for name, route in watch.routes.items():
        if route.method != "get" or (only and name not in only):
            continue
        for label, address in _addresses(watch, name):
            times, cpu = [], []
            for _ in range(1 + REPEATS):
                watch.rater.rate()
                before = watch.cpu_ms()
                response, milliseconds = watch.send(name, address, _statuses(watch, name))
                cpu.append(watch.cpu_ms() - before)
                times.append(milliseconds)
            is_file = "attachment" in response.headers.get("Content-Disposition", "")
            is_shown = response.headers.get("Content-Type") in ("image/svg+xml", "application/json")
            kind = "api" if address.startswith("/api/v1/") else "page"
            yield {
                "name": label + note,
                "kind": "download" if is_file and not is_shown else kind,
                "first_ms": times[0],
                "ms": statistics.median(times[1:]),
                "first_cpu_ms": cpu[0],
                "cpu_ms": statistics.median(cpu[1:]),
            }


def time_without_cache(watch: Stopwatch) -> Iterator[Any]:
    """Time the pages that need the cached files, without those files."""
    for name in ("study", "plan", "quality", "release-changes"):
        shutil.rmtree(watch.scene.study.cache, ignore_errors=True)
        for figures in islice(time_reads(watch, (name,)), 1):
            yield figures | {"kind": "uncached"}


def _addresses(watch: Stopwatch, name: str) -> Iterator[tuple[str, str]]:
    scene, route = watch.scene, watch.routes[name]
    term = scene.study.lexicons.get(pk=scene.values["released"]).entries.latest("pk").term
    values = scene.values | {"a released term": term}
    address = scene.address(name, route)
    if needed := NEEDED.get(name) or ("trail" in name and NEEDED["api-release-trail"]):
        address = f"{address.partition('?')[0]}?{needed.format_map(values)}"
    yield name, address
    for query in QUERIES.get(name, []):
        yield f"{name}?{query}", f"{address}?{query.format_map(values)}"
    for arguments in ARGUMENTS.get(name, []):
        row = {"pk": values[arguments["pk"]]} if "pk" in arguments else {}
        yield " ".join([name, *arguments.values()]), scene.address(name, route, **arguments | row)


def _statuses(watch: Stopwatch, name: str) -> tuple[int, ...]:
    if name in REDIRECTS or (name == "demo-sign-in" and settings.DEMO):
        return (302,)
    return (200,) if watch.routes[name].allowed else (404,)
