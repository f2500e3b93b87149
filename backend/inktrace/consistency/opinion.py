"""One second opinion from end to end. No model is loaded, nor torch imported, until one is asked for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from inktrace.consistency.chat import Chat
from inktrace.consistency.comparison import Hidden, Likelihood, compare, guess, hide
from inktrace.consistency.models import BART, CHAT_MODELS
from inktrace.consistency.rule import find_rule
from inktrace.consistency.served import ServedChat
from inktrace.consistency.settings import Settings, read_settings
from inktrace.consistency.vectors import WordVectors
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware
from inktrace.loading import Loading
from inktrace.memory import give_back_memory
from inktrace.reading import Progress
from inktrace.result import Accuracy, Consistency, Mask, Result
from inktrace.scorers.hub import HubModel, fetch_model, local_model
from inktrace.text import Document, Notice, Span
from inktrace.turns import Turns

Stage = Literal["waiting", "downloading", "loading", "guessing", "comparing"]
STEPS = 100


@dataclass(frozen=True)
class Step(Progress):
    """A second opinion's progress: in bytes while downloading, else in hundredths of the stage."""

    stage: Stage
    message: str


OnStep = Callable[[Step], None]  # it may raise, which cancels the opinion


@dataclass(frozen=True, kw_only=True)
class Offer:
    """What asking for a second opinion would do, so that the user can be told first."""

    model: str
    sent_to: str | None  # the host, if the text would leave this computer
    download_bytes: int
    measured: Accuracy | None
    gives_probability: bool


class SecondOpinion:
    """Safe to call from several threads. The settings are read each time, so a change needs no restart."""

    def __init__(self, hardware: Hardware, settings_file: Path | None = None) -> None:
        self._hardware = hardware
        self._settings_file = settings_file
        self._device = hardware.device
        self._turns = Turns()
        self._embedded: tuple[str, Chat] | None = None
        self._similarities: tuple[WordVectors, Likelihood] | None = None

    def settings(self) -> Settings:
        return read_settings(self._hardware, self._settings_file)

    def offer(self) -> Offer:
        settings = self.settings()
        rule = find_rule(settings.model, settings.method)
        missing = [model for model in models_for(settings) if not local_model(model)]
        return Offer(
            model=settings.model,
            sent_to=settings.host if settings.remote else None,
            download_bytes=sum(model.download_bytes or 0 for model in missing),
            measured=rule.measured if rule else None,
            gives_probability=bool(rule and rule.trusted),
        )

    def add_to(
        self,
        result: Result,
        document: Document,
        passage: Span | None = None,
        on_step: OnStep = lambda _: None,
    ) -> Result:
        """The verdict stands whatever happens: a fault becomes a notice."""
        if document.abstained:
            return result
        try:
            return replace(result, consistency=self._ask(document, passage, on_step))
        except InktraceError as error:
            if error.code == "cancelled":
                raise
            notice = Notice("consistency_failed", f"There is no second opinion. {error.message}", ())
            return replace(result, notices=(*result.notices, notice))

    def chat(self, settings: Settings, on_step: OnStep) -> Chat:
        if settings.server:
            self._embedded = None
            return ServedChat(settings)
        loaded = self._embedded
        if loaded is None or loaded[0] != settings.model:
            loaded = self._embedded = None  # so that two are never in memory
            folder = self._fetch(CHAT_MODELS[settings.model], on_step)
            from inktrace.consistency.embedded import EmbeddedChat

            loaded = self._embedded = settings.model, EmbeddedChat(folder, self._device)
        return loaded[1]

    def similarities(self, on_step: OnStep) -> tuple[WordVectors, Likelihood]:
        loaded = self._similarities
        if loaded is None:
            folder = self._fetch(BART, on_step)
            from inktrace.consistency.bartscore import BartScorer

            loaded = self._similarities = WordVectors(), BartScorer(folder, self._device)
        return loaded

    def _ask(self, document: Document, passage: Span | None, on_step: OnStep) -> Consistency:
        settings = self.settings()
        rule = find_rule(settings.model, settings.method)
        hidden = hide(document.judged, settings.method, passage)
        with self._turns.share(lambda: on_step(_step("waiting", "Waiting for another second opinion"))):
            masks = self._rebuild(hidden, settings, on_step)
        return Consistency(
            ai_probability=rule.probability(masks) if rule and rule.trusted else None,
            masks=tuple(masks),
            model=settings.model,
            measured=rule.measured if rule else None,
            sent_to=settings.host if settings.remote else None,
        )

    def _rebuild(self, hidden: list[Hidden], settings: Settings, on_step: OnStep) -> list[Mask]:
        def guessing(share: float) -> None:
            on_step(_step("guessing", f"{settings.model} is guessing", share))

        try:
            guesses = guess(hidden, self.chat(settings, on_step), settings.method, guessing)
            if not any(guesses):
                message = f"{settings.model} gave no usable guess: it refused, echoed or only thought aloud."
                raise InktraceError("no_guess", message)
            similarities = self.similarities(on_step)
            on_step(_step("comparing", "Comparing its guesses with the text"))
            return compare(hidden, guesses, *similarities)
        except InktraceError:
            raise
        except Exception as error:  # the errors of torch and safetensors share no narrower class
            self._embedded = self._similarities = None
            if self._device == "cpu":
                cause = str(error).partition("\n")[0] or type(error).__name__
                raise InktraceError("load_failed", f"Its models could not be run: {cause}") from error
        self._device = "cpu"
        give_back_memory()
        return self._rebuild(hidden, settings, on_step)

    def _fetch(self, model: HubModel, on_step: OnStep) -> Path:
        def report(now: Loading) -> None:
            on_step(Step(now.done or 0, now.total or 0, None, "downloading", now.message))

        folder = fetch_model(model, report, verify=True)
        on_step(_step("loading", f"Loading {model.name}"))
        import torch

        torch.set_num_threads(self._hardware.threads)
        return folder


def models_for(settings: Settings) -> list[HubModel]:
    return [BART] if settings.server else [BART, CHAT_MODELS[settings.model]]


def _step(stage: Stage, message: str, share: float = 0.0) -> Step:
    return Step(round(share * STEPS), STEPS, None, stage, message)
