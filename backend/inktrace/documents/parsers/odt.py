"""An OpenDocument text's body as it reads with all changes accepted."""

from lxml.etree import _Element as Element

from inktrace.documents.parsers.outline import Paragraph, Role, role_of_style
from inktrace.documents.parsers.tree import Meaning, Part, flatten

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_NOT_ESSAY = (
    "tracked-changes", "annotation", "note", "table-of-content", "hidden-text", "hidden-paragraph",
    "page-number", "number", "desc", "binary-data", "forms", "ruby-text",
)  # fmt: skip
_MEANINGS: dict[str, Meaning] = {
    **dict.fromkeys(_NOT_ESSAY, Part.DROPPED),
    "h": Role.HEADING,
    "list-item": Role.ITEM,
    "table-row": Part.ROW,
    "s": " ",
    "tab": " ",
    "line-break": "\n",
}
_PICTURE_TITLE = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}title"
_MAX_STYLE_ANCESTORS = 10  # a damaged file can base a style on itself


def read_odt(text: Element, styles: Element) -> list[Paragraph]:
    defined = [*styles.iter(f"{_STYLE}style"), *text.getroottree().iter(f"{_STYLE}style")]
    parents = {style.get(f"{_STYLE}name"): style.get(f"{_STYLE}parent-style-name", "") for style in defined}
    hidden = {
        style.get(f"{_STYLE}name")
        for style in defined
        if style.find(f"{_STYLE}text-properties[@{_TEXT}display='none']") is not None
    }

    def role(name: str) -> Role:
        for _ in range(_MAX_STYLE_ANCESTORS):
            if (found := role_of_style(name.replace("_20_", " "))) is not Role.BODY:
                return found
            name = parents.get(name, "")
        return Role.BODY

    def meaning_of(element: Element) -> Meaning:
        style = element.get(f"{_TEXT}style-name", "")
        if style in hidden or element.tag == _PICTURE_TITLE:
            return Part.DROPPED
        name = element.tag.rpartition("}")[2]
        return role(style) if name == "p" else _MEANINGS.get(name, Part.INLINE)

    return flatten(text, meaning_of, loose_text=True)
