"""Reading a finished analysis, and exporting its tables, figures and report."""

import json
from base64 import b64encode
from typing import Any

import pandas as pd
from django.conf import settings
from django.template.loader import render_to_string

from analysis.kinds.catalogue import ANALYSIS_KINDS
from analysis.models import Analysis
from analysis.shared.charts.stored import figure_file, stored_sections
from analysis.shared.results.exhibits import Table
from lexiwright.econometrics.latex_tables import to_latex
from lexiwright.econometrics.printed_tables import printed
from lexiwright.formats.output.writing import table_bytes
from studies.errors import Refused

FORMATS = {"table": ("csv", "xlsx", "tex", "json"), "figure": ("svg", "png", "pdf", "json")}
MOST_LATEX_ROWS = 20_000


def sections_of(analysis: Analysis) -> list[dict[str, Any]]:
    """Give a result's sections with what people have changed since."""
    sections, titles = stored_sections(analysis), analysis.labels.get("titles", {})
    edited = _edited_tables(analysis)
    for exhibit in (each for section in sections for each in section["exhibits"]):
        if table := edited.get(exhibit.get("key")):
            exhibit |= table.entry(analysis.is_simulated)
        elif title := titles.get(exhibit.get("key")):
            exhibit["title"] = title
    return sections


def _edited_tables(analysis: Analysis) -> dict[str, Table]:
    edit = ANALYSIS_KINDS[analysis.kind].edited_tables
    return {table.key: table for table in edit(analysis)} if edit else {}


def exhibits_of(analysis: Analysis) -> list[dict[str, Any]]:
    """List the notes, tables and figures of all the sections."""
    return [exhibit for section in sections_of(analysis) for exhibit in section["exhibits"]]


def export(analysis: Analysis, name: str, *, for_phone: bool = False) -> bytes | None:
    """Give `report.html`, `record.json` or `KEY.SUFFIX`, or None if there is no such file."""
    if name == "report.html":
        return _report(analysis).encode()
    if name == "record.json":
        return json.dumps(analysis.record, indent=2, ensure_ascii=False).encode()
    key, _, suffix = name.rpartition(".")
    exhibit = next((each for each in exhibits_of(analysis) if each.get("key") == key), None)
    if exhibit is None or suffix not in FORMATS[exhibit["type"]]:
        return None
    if exhibit["type"] == "table":
        edited = _edited_tables(analysis).get(key)
        values = edited.data if edited else pd.read_parquet(analysis.folder / f"{key}.parquet")
        return _table(values, exhibit, suffix)
    return figure_file(analysis, exhibit, suffix, for_phone=for_phone)


def _table(values: pd.DataFrame, exhibit: dict[str, Any], suffix: str) -> bytes:
    if suffix != "tex":
        return table_bytes(values, suffix)
    headers, rows = exhibit["headers"], exhibit["rows"]
    if exhibit["is_excerpt"]:
        if exhibit["total_rows"] > MOST_LATEX_ROWS:
            raise Refused(f"LaTeX tables have at most {MOST_LATEX_ROWS:,} rows. Download the CSV.")
        whole = printed(values)
        headers, rows = list(whole.columns), whole.to_numpy().tolist()
    return to_latex(exhibit["title"], headers, rows, exhibit["note"], exhibit["rule_at"]).encode()


def _report(analysis: Analysis) -> str:
    """One file, which needs no server and runs no script."""
    sections = sections_of(analysis)
    for exhibit in (each for section in sections for each in section["exhibits"]):
        if exhibit["type"] == "figure":
            svg = figure_file(analysis, exhibit, "svg")
            exhibit["source"] = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    sheets = (
        settings.ASSETS / f"static/css/{name}.css" for name in ("base", "components", "analysis")
    )
    context = {
        "analysis": analysis,
        "sections": sections,
        "is_report": True,
        "styles": "".join(sheet.read_text("utf-8") for sheet in sheets),
        "record_json": json.dumps(analysis.record, indent=2, ensure_ascii=False),
    }
    return render_to_string("analysis/report.html", context)
