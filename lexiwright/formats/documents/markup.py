"""The readable text of HTML, in a page or in a table's cells."""

import re
from collections.abc import Container
from html import unescape
from html.entities import html5
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexiwright.formats.tables.cells import clean_cells
from lexiwright.text.arrays.string_bytes import bytes_of, owners_of, replaced

_BLOCK_TAGS = {
    *("p", "div", "br", "li", "dt", "dd", "tr", "td", "th", "pre", "blockquote", "figcaption"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "caption", "hr"),
}
_BREAK, _GAP = "\u2029", "\u2029\0\u2029"
# Only HTML's own tags count, so that "a < b", <name@example.org> and <IBM.N> stay.
_INLINE_TAGS = "a|b|i|u|em|strong|span|font|sup|sub|ul|ol|table|figure|script|style|body|html"
_TAG = (
    rf"(?i)</(?:{_INLINE_TAGS}|{'|'.join(sorted(_BLOCK_TAGS))})>|<(?:br|hr) ?/?>|(?-i:<p>)"
    r"|<(?:a|p|img|div|span|iframe) [a-z-]+=[^<>]*>"
)
_ENTITY = r"&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[A-Za-z]{2,8});"
# A parser would drop <IBM.N>, and everything from the sign in "x<y" to the next tag.
_OPENS_NO_TAG = re.compile(r"<(?![!?]|/?[A-Za-z][\w:-]*(?:/?>|\s[^<>=]*[>=]))")


def parse_html(markup: bytes) -> tuple[Any, int]:
    """Give the root or None, and the line at which the parser gave up or else 0."""
    # Most corpora have no HTML, and commands would only start slower.
    from lxml import etree  # noqa: PLC0415

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    try:
        # Browsers read on after the end, as in pages that were saved one after another.
        root = etree.fromstring(re.sub(rb"(?i)</html\s*>", b"", markup), parser)
    except etree.XMLSyntaxError:
        root = None
    fatal = parser.error_log.filter_from_fatals().filter_types(etree.ErrorTypes.ERR_RESOURCE_LIMIT)
    return root, fatal[0].line if fatal else 0


def html_text(root: Any, omit: Container[Any] = (), *, with_gaps: bool = False) -> str:
    """Give the text with one paragraph a line, without the elements in `omit`.

    `with_gaps` puts blank lines around each division.
    """
    parts = []
    pending = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            parts.append(item)
        elif isinstance(item.tag, str) and item not in omit:
            edge = _BREAK if item.tag in _BLOCK_TAGS else ""
            if with_gaps and item.tag == "div":
                edge = _GAP
            parts += [edge, item.text or ""]
            pending.append(edge)
            for child in reversed(item):
                pending += [child.tail or "", child]
    paragraphs = (" ".join(paragraph.split()) for paragraph in "".join(parts).split(_BREAK))
    return "\n".join(filter(None, paragraphs)).replace("\0", "")


def without_markup(cells: pa.Array) -> pa.Array | None:
    """Give the cells as a browser shows them, or None if none holds HTML."""
    data = (cells.buffers()[2] or pa.py_buffer(b"")).to_pybytes()
    tagged = _matching(cells, "<", _TAG) if b"<" in data else set()
    escaped = _matching(cells, "&", _ENTITY) if b"&" in data else set()
    if not tagged and not escaped:
        return None
    marked = np.array(list(tagged | escaped))
    texts = dict(zip(marked.tolist(), cells.take(marked).to_pylist(), strict=True))
    for at in escaped - tagged:
        texts[at] = re.sub(_ENTITY, _character, texts[at])
    for at in tagged:
        root, gave_up = parse_html(_OPENS_NO_TAG.sub("&lt;", texts[at]).encode())
        if root is not None and not gave_up:
            texts[at] = html_text(root, omit=set(root.iter("script", "style")))
    return replaced(cells, marked, clean_cells(list(texts.values())))


def _character(entity: re.Match[str]) -> str:
    """Left to itself, `unescape` would find the entity &not in "bills&notes;"."""
    return unescape(entity[0]) if "#" in entity[0] else html5.get(entity[0][1:], entity[0])


def _matching(cells: pa.Array, sign: str, pattern: str) -> set[int]:
    """Few cells hold the sign that the pattern opens with, and only those are searched."""
    content, offsets = bytes_of(cells)
    likely = owners_of(np.flatnonzero(content == ord(sign)), offsets)
    found = pc.match_substring_regex(cells.take(likely), pattern)
    return set(likely[found.to_numpy(zero_copy_only=False)].tolist())
