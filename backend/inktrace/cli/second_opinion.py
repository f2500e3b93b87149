"""`inktrace check --consistency`: what is said before a second opinion, and how it is printed."""

import math

from inktrace.cli.terminal import complain, err, one_line, progress_bar
from inktrace.consistency.opinion import Offer, SecondOpinion, Step
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware
from inktrace.result import Consistency, Result
from inktrace.text import Document

BYTES_A_TENTH_GB = 10**8


def announced_opinion(hardware: Hardware) -> SecondOpinion:
    opinion = SecondOpinion(hardware)
    try:
        announce(opinion.offer())
    except InktraceError as error:
        complain(error.message)  # the checks go ahead, and each result carries it as a notice
    return opinion


def announce(offer: Offer) -> None:
    if offer.download_bytes:
        gigabytes = math.ceil(offer.download_bytes / BYTES_A_TENTH_GB) / 10
        err.print(f"The second opinion first downloads {gigabytes} GB of models, once. Ctrl-C stops it.")
    if offer.sent_to:
        err.print(f"Parts of each text will leave this computer and go to {offer.sent_to}.")


def with_opinion(opinion: SecondOpinion, result: Result, document: Document) -> Result:
    with progress_bar() as bar:
        task = bar.add_task("Second opinion", total=None)

        def show(step: Step) -> None:
            bar.update(task, description=one_line(step.message), completed=step.done, total=step.total)

        return opinion.add_to(result, document, on_step=show)


def opinion_text(text: str, found: Consistency) -> str:
    lines = ["", "", f"Second opinion, from {one_line(found.model)}. It does not change the verdict."]
    for mask in found.masks:
        lines.append(f"  Hidden: {one_line(text[mask.start : mask.end])}")
        if mask.completion is None:
            lines.append("  It made no usable guess.")
        else:
            lines.append(f"  Guess:  {one_line(mask.completion)}")
            lines.append(f"  Cosine {mask.cosine:.2f}, BARTScore {mask.bartscore:.2f}")
    if found.ai_probability is not None:
        lines.append(
            f"Estimated probability of AI writing: {min(max(found.ai_probability, 0.01), 0.99):.0%}."
        )
    else:
        why = "is not accurate enough" if found.measured else "has not been measured"
        lines.append(f"No probability: this chat model {why}. Do not use its guesses as evidence.")
    if measured := found.measured:
        lines.append(
            f"On {measured.essays} essays, half of them human, this check was right {measured.accuracy:.0%} "
            f"of the time, and took {measured.false_alarm_rate:.0%} of the human ones for AI."
        )
    return "\n".join(lines)
