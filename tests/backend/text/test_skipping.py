import inspect
import textwrap

import pytest

from backend.text.samples import ESSAY, FIRST, SECOND, judged, noticed, read, skipped

FRENCH = (
    "Le bateau partait tous les matins avant le lever du soleil. Personne ne savait pourquoi. "
    "Ma grand-m\xe8re aimait regarder les mouettes pendant toute la travers\xe9e. C'est vrai."
)
SPANISH = (
    "El barco sal\xeda cada ma\xf1ana antes del amanecer, y no esperaba a nadie. No. Mi abuela lo tom\xf3 "
    "durante treinta a\xf1os, con niebla o con lluvia, porque le gustaba mirar el mar. "
)
GERMAN = "Die F\xe4hre war an diesem Tag fast leer, also setzte sie sich in die erste Reihe am Fenster. "
DUTCH = "De boot was die dag bijna leeg, of dat dacht ze, en het is nog steeds een mooi verhaal. "
CHINESE = "\u6e21\u8f6e\u6bcf\u5929\u65e9\u4e0a\u516d\u70b9\u51fa\u53d1\uff0c\u4ece\u4e0d\u7b49\u4eba\u3002"
PYTHON = """import math

def area(radius):
    # The area of a circle grows with the square of its radius.
    if radius < 0:
        raise ValueError("a radius cannot be less than zero")
    return math.pi * radius ** 2
"""
JAVASCRIPT = """/* Adds up the price of every item that the customer has chosen,
and gives nothing back but the sum of them all. */
function total(items) {
  let sum = 0;
  for (const item of items) {
    sum += item.price;
  }
  return sum;
}
"""
LEARNER = (
    "i thinck studens shuld go to scool evry day becaus is importan for they futur,and the techers can "
    "halp them wen they dont undrestand somthing\nmy frend he stay in home and he dont lern nothing\n"
    "Also the famly is hapy wen you get good grads\nin conclucion scool is beter then home for lern "
    "and for make frends and for have a good live"
)
DIALOGUE = "\n".join(
    [
        '"Are you coming?"',
        '"No."',
        '"Why not?"',
        "She shrugged.",
        '"Because the boat is late again, Tom\u2014"',
    ]
    * 4
)
VERSE = "\n\n".join(
    ["The boat goes out at break of day\nThe gulls go with it all the way\nAnd I stay here"] * 4
)
JARGON = "Preoperative thrombocytosis predicts recurrence in oesophageal squamous carcinoma. " + ESSAY


@pytest.mark.parametrize(
    ("reason", "block"),
    [
        ("heading", "Introduction"),
        ("heading", "1."),
        ("heading", "2. Life after the ferry"),
        ("heading", "## Why did it end?"),
        ("heading", "**What came next?**"),
        ("heading", "Ann Lee\nMr. Brown\nEnglish 101\n3 May 2021"),
        ("quotation", "> The sea is a road\n> that mends itself."),
        (
            "quotation",
            textwrap.indent(textwrap.fill("The sea is a road that mends itself. " * 2, 50), "     "),
        ),
        ("code", "```\nsay hello to the world\n```"),
        ("code", PYTHON),
        ("code", JAVASCRIPT),
        ("not_english", FRENCH),
        ("not_english", CHINESE),
        ("not_prose", "| Year | Boats |\n|---|---|\n| 1990 | many of them |"),
        ("not_prose", "* * *"),
        ("references", "Lee, A., & Brown, T. (2019). Ferries of the north. Harbour Press."),
    ],
)
def test_what_is_not_the_writers_prose_is_skipped_with_its_reason(reason: str, block: str) -> None:
    text = f"{FIRST}\n\n{block}\n\n{SECOND}"
    assert judged(text) == judged(ESSAY)
    assert {found for found, _ in skipped(text)} == {reason}


def test_a_heading_needs_no_blank_line_and_a_short_sentence_is_not_one() -> None:
    text = f"Introduction\n{textwrap.fill(FIRST, 72)}\nYes.\n{SECOND}"
    assert skipped(text) == [("heading", "Introduction")]
    assert "Yes." in judged(text)


def test_a_reference_list_ends_where_prose_resumes() -> None:
    entries = 'Lee, Ann. "Ferries." Harbour Review, vol. 3, 2019, pp. 1-9.\nhttps://example.org/boats'
    text = f"{FIRST}\n\nWorks Cited\n{entries}\n\n{SECOND}"
    assert [reason for reason, _ in skipped(text)] == ["heading", "references", "references"]
    assert judged(text) == judged(ESSAY)


@pytest.mark.parametrize(
    "text", [LEARNER, DIALOGUE, VERSE, JARGON, ESSAY.upper(), f'"{ESSAY}"', f"\t{FIRST}\n\t{SECOND}"]
)
def test_unusual_prose_is_judged_whole(text: str) -> None:
    assert skipped(text) == []
    assert read(text).abstained is None


@pytest.mark.parametrize("text", [textwrap.indent(ESSAY, "> "), f"```text\n{ESSAY}\n```", f"```\n{ESSAY}"])
def test_a_wrapper_round_the_whole_essay_does_not_hide_it(text: str) -> None:
    assert judged(text) == judged(ESSAY)


def test_prose_between_two_formulas_is_not_code() -> None:
    text = textwrap.indent(f"x = 2y\n\n{textwrap.fill(ESSAY, 72)}\n\ny = 3z", "  ")
    assert judged(ESSAY) == [sentence for sentence in judged(text) if "=" not in sentence]


@pytest.mark.parametrize(
    ("reason", "text"),
    [
        ("too_short", ""),
        ("too_short", " \n\t\u200b "),
        ("too_short", " ".join(ESSAY.split()[:20])),
        ("not_english", SPANISH * 3),
        ("not_english", FRENCH * 3),
        ("not_english", GERMAN * 5),
        ("not_english", DUTCH * 5),
        ("not_english", CHINESE * 20),
        ("not_prose", PYTHON * 5),
        ("not_prose", JAVASCRIPT * 5),
        ("not_prose", inspect.getsource(textwrap.dedent) + inspect.getsource(textwrap.indent)),
        ("not_prose", "\n".join(f"{year} {year * 3.5} {year % 7} 12.5%" for year in range(1990, 2020))),
        ("not_prose", "\n".join(f"Town,{year},{year * 3.5},{year % 7}" for year in range(1900, 2020))),
        ("not_prose", "ferry " * 500),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_the_check_abstains_with_a_reason(reason: str, text: str) -> None:
    assert read(text).abstained == reason


def test_fifty_judged_words_are_enough() -> None:
    words = SECOND.split() + FIRST.split()
    assert read(" ".join(words[:49])).abstained == "too_short"
    assert read(" ".join(words[:50])).abstained is None


def test_a_notice_says_when_much_is_skipped() -> None:
    assert noticed(f"{ESSAY}\n\n> {SECOND}\n> {SECOND}") == {"much_skipped": [f"> {SECOND}\n> {SECOND}"]}
    assert noticed(f"Introduction\n\n{ESSAY}") == {}
