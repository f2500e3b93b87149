"""The visible text of an HTML file, without its navigation. Style sheets are not applied."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from inktrace.documents.decoding import decode_text
from inktrace.documents.parsers.outline import Paragraph, Role
from inktrace.documents.parsers.tree import Meaning, Part, flatten

_DECLARED_ENCODING = re.compile(
    rb"""(?i)<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)\s*=\s*["']?([\w-]+)"""
)
_DECLARATION_BYTES = 4096
# Browsers read on past these; libxml2 may not.
_EARLY_END = re.compile(r"(?i)</(?:body|html)\s*>")

_NOT_ESSAY = "title script style template noscript nav footer aside del svg iframe object button select rt"
_BLOCKS = "p div section article main header address figure ul ol dl dt dd table td th hr form center details"
_MEANINGS: dict[str, Meaning] = {
    **dict.fromkeys(_NOT_ESSAY.split(), Part.DROPPED),
    **dict.fromkeys(_BLOCKS.split(), Role.BODY),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "caption", "figcaption"), Role.HEADING),
    "blockquote": Role.QUOTATION,
    "pre": Role.CODE,
    "li": Role.ITEM,
    "tr": Part.ROW,
    "br": "\n",
}
_DROPPED_ROLES = frozenset({"navigation", "banner", "contentinfo", "doc-noteref", "doc-endnotes"})
_PAGE_FURNITURE = ("header", "footer")  # as LibreOffice exports them
# The last is how Word's own export marks a comment or a footnote.
_HIDDEN_STYLE = re.compile(
    r"(?i)display\s*:\s*none|visibility\s*:\s*hidden|mso-element\s*:\s*(?:comment|foot)"
)
_NOTE_MARKER = re.compile(r"\s*\[?\d{1,3}\]?\s*")


def _meaning_of(element: Element) -> Meaning:
    if (
        element.get("hidden") is not None
        or element.get("role") in _DROPPED_ROLES
        or (element.tag == "div" and element.get("title") in _PAGE_FURNITURE)
        or _HIDDEN_STYLE.search(element.get("style", ""))
    ):
        return Part.DROPPED
    # A raised number is a footnote's marker if it is a link, and otherwise may be a power.
    if element.tag == "sup" and _NOTE_MARKER.fullmatch("".join(element.itertext())):
        is_link = element.find("a") is not None or element.getparent().tag == "a"
        return Part.DROPPED if is_link else Part.INLINE
    return _MEANINGS.get(element.tag, Part.INLINE)


def read(data: bytes) -> list[Paragraph]:
    declared = _DECLARED_ENCODING.search(data[:_DECLARATION_BYTES])
    source = _EARLY_END.sub("", decode_text(data, declared[1].decode() if declared else None))
    # Without huge_tree, a large inline picture or deep nesting silently ends the page early.
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    root = etree.fromstring(source.encode(errors="replace"), parser) if source.strip() else None
    return [] if root is None else flatten(root, _meaning_of, loose_text=True)
