"""A result as people read it: the text with its marks, then the verdict in plain words."""

import math

from rich.text import Text

from inktrace.cli.second_opinion import opinion_text
from inktrace.cli.terminal import printable
from inktrace.result import Result
from inktrace.text import MIN_WORDS

STYLES = {"ai": "underline black on bright_yellow", "unsure": "italic black on bright_cyan", "skipped": "dim"}
BRACKETS = {
    "ai": "[AI? {}]",
    "unsure": "[unsure: {}]",
    "skipped": "[skipped: {}]",
}  # where there is no colour
LEGEND = {"ai": "probably AI-written", "unsure": "unsure", "skipped": "skipped"}
VERDICTS = {
    "human": "No clear signs of AI writing.",
    "unsure": "Unsure: there are some signs of AI writing, but too few to flag.",
    "mixed": "Parts of this text were probably written by a language model.",
    "ai": "Most of this text was probably written by a language model.",
}
ORIGINS_SHOWN = 3
ABSTENTIONS = {
    "too_short": f"Not judged: a check needs at least {MIN_WORDS} words of prose.",
    "not_english": "Not judged: Inktrace reads only English.",
    "not_prose": "Not judged: this is not running prose.",
}


def marked_text(name: str, text: str, result: Result, *, colour: bool) -> Text:
    page = Text()
    page.append(f"{printable(name)}\n", "bold")
    if not result.abstained:
        shown = 0
        for sentence in result.sentences:
            page.append(printable(text[shown : sentence.start]))
            words = printable(text[sentence.start : sentence.end])
            page.append(
                words if colour else BRACKETS.get(sentence.label, "{}").format(words),
                STYLES.get(sentence.label),
            )
            shown = sentence.end
        page.append("\n\n")
        if colour and (
            used := [label for label in LEGEND if any(one.label == label for one in result.sentences)]
        ):
            page.append_text(Text("  ").join(Text(LEGEND[label], STYLES[label]) for label in used)).append(
                "\n"
            )
    page.append(ABSTENTIONS[result.abstained] if result.abstained else VERDICTS[result.verdict], "bold")
    if result.flagged and result.false_alarm_rate:
        page.append(
            f"\n{result.ai_share:.0%} of the judged words are marked. At {result.strictness} strictness, "
            f"up to 1 in {math.floor(1 / result.false_alarm_rate):,} human texts of this length "
            "is flagged by mistake. This is evidence, not proof."
        )
    if result.origin:
        likeliest = sorted(result.origin.items(), key=lambda pair: -pair[1])[:ORIGINS_SHOWN]
        page.append(
            "\nOf the models that this bundle knows, the marked sentences are most like: "
            f"{', '.join(f'{printable(source)} {chance:.0%}' for source, chance in likeliest)}. "
            "This is a guess, and it may have been none of them."
        )
    if result.consistency:
        page.append(opinion_text(text, result.consistency))
    for notice in result.notices:
        page.append(f"\nNote: {printable(notice.message)}")
    return page.append("\n")
