"""A Word document's body as it reads with all changes accepted.

python-docx is not used because it leaves out tracked insertions and content controls. Headers, footers,
comments and notes are other parts of the file, and are never opened.
"""

from lxml.etree import QName
from lxml.etree import _Element as Element

from inktrace.documents.parsers.outline import Paragraph, Role, role_of_style
from inktrace.documents.parsers.tree import Meaning, Part, flatten

_MEANINGS: dict[str, Meaning] = {
    "del": Part.DROPPED,
    "moveFrom": Part.DROPPED,
    "pPr": Part.DROPPED,  # holds tab stops, which are also named "tab"
    "Fallback": Part.DROPPED,  # a second copy of each text box
    "rt": Part.DROPPED,  # a pronunciation guide
    "tab": " ",
    "br": "\n",
    "cr": "\n",
    "noBreakHyphen": "-",
    "tr": Part.ROW,
}
_OFF = ("0", "false", "off")
_BODY_OUTLINE_LEVEL = "9"
_QUOTATION_INDENT = 560  # twentieths of a point: a centimetre
_MAX_STYLE_ANCESTORS = 10  # a damaged file can base a style on itself


def _attribute(element: Element, name: str) -> str:
    """In the element's own namespace, which differs between Word's strict and usual forms."""
    return str(element.get(f"{{{QName(element).namespace}}}{name}", ""))


def _setting(element: Element, path: str) -> str | None:
    found = element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return None if found is None else _attribute(found, "val")


def _own_role(element: Element) -> Role:
    """What a paragraph or a style sets directly."""
    if _setting(element, "pPr/outlineLvl") not in (None, _BODY_OUTLINE_LEVEL):
        return Role.HEADING
    return Role.BODY if _setting(element, "pPr/numPr/numId") in (None, "0") else Role.ITEM


def _style_roles(styles: Element) -> dict[str | None, Role]:
    by_id = {_attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}

    def role(style: Element | None, ancestors: int) -> Role:
        if style is None or ancestors > _MAX_STYLE_ANCESTORS:
            return Role.BODY
        for found in (role_of_style(_setting(style, "name") or ""), _own_role(style)):
            if found is not Role.BODY:
                return found
        return role(by_id.get(_setting(style, "basedOn") or ""), ancestors + 1)

    return {identifier: role(style, 0) for identifier, style in by_id.items()}


def _is_inset(paragraph: Element) -> bool:
    """Indented as a whole: not by its first line, and not hanging like a reference."""
    indent = paragraph.find("{*}pPr/{*}ind")
    if indent is None or _attribute(indent, "hanging") not in ("", "0"):
        return False
    left = _attribute(indent, "left") or _attribute(indent, "start")
    return left.isdecimal() and int(left) >= _QUOTATION_INDENT


def _insets_are_quotations(body: Element) -> bool:
    """Most writers indent a quotation by hand; some indent everything."""
    sizes = {True: 0, False: 0}
    for paragraph in body.iterfind("{*}p"):
        sizes[_is_inset(paragraph)] += sum(len(text.text or "") for text in paragraph.iter("{*}t"))
    return sizes[True] < sizes[False]


def read_docx(body: Element, styles: Element) -> list[Paragraph]:
    roles = _style_roles(styles)
    quoting = _insets_are_quotations(body)

    def meaning_of(element: Element) -> Meaning:
        name = element.tag.rpartition("}")[2]
        if name == "t":
            return str(element.text or "")
        if name == "p":
            styled = roles.get(_setting(element, "pPr/pStyle"), Role.BODY)
            role = _own_role(element) if styled is Role.BODY else styled
            return Role.QUOTATION if role is Role.BODY and quoting and _is_inset(element) else role
        if name == "r" and _setting(element, "rPr/vanish") not in (None, *_OFF):
            return Part.DROPPED
        return _MEANINGS.get(name, Part.INLINE)

    return flatten(body, meaning_of, loose_text=False)
