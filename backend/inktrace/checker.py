"""One check from end to end: text, scorers, tagger, verdict. The server and the command line both call it."""

from collections.abc import Sequence
from dataclasses import replace

from inktrace.bundles import STRICTNESS, TAGGER_FILE, Bundle, Strictness, origins_of
from inktrace.documents import MAX_CHARACTERS
from inktrace.errors import InktraceError
from inktrace.hardware import Hardware
from inktrace.loading import OnLoading
from inktrace.reading import OnProgress, Reader, Reading, Scores
from inktrace.result import Result, SentenceResult, WordResult
from inktrace.scorers.engine import Engine
from inktrace.scorers.load import load_scorer
from inktrace.scorers.scorer import Words
from inktrace.tagger import Tagger
from inktrace.text import Document, Notice, Span, Splitter, prepare
from inktrace.verdict import Judgement, excess, judge, likely_origin

RATE_ESTIMATED = "This text is longer than most of our test texts, so its false-alarm rate is an estimate."
CALIBRATED = (
    "Your saved calibration makes this check stricter: fewer false alarms, and more AI writing missed."
)


class Checker:
    """Safe to call from several threads."""

    def __init__(
        self, bundle: Bundle, hardware: Hardware, scorers: Sequence[Scores], engines: Sequence[Engine] = ()
    ) -> None:
        self.bundle = bundle
        self.hardware = hardware
        self.engines = engines
        self.splitter = Splitter(bundle.manifest.punkt)
        self.tagger = Tagger(
            bundle.folder / TAGGER_FILE, bundle.manifest.blocks, cuda=hardware.device == "cuda"
        )
        if self.tagger.sources != len(origins_of(bundle.manifest.labels)):
            message = f"{bundle.folder} is not a usable bundle: its labels are not its tagger's."
            raise InktraceError("bad_bundle", message)
        self._reader = Reader(scorers, self.tagger)

    @property
    def fallback(self) -> str | None:
        return next((engine.fallback for engine in self.engines if engine.fallback), None)

    def prepare(self, text: str, *, leave_out: Sequence[Span] = (), assignment: str = "") -> Document:
        """The quick half of a check, and the only one that refuses input."""
        for name, length in (("text", len(text)), ("assignment", len(assignment))):
            if length > MAX_CHARACTERS:
                message = f"The {name} has {length:,} characters; the limit is {MAX_CHARACTERS:,}."
                raise InktraceError("too_large", message)
        for start, end in leave_out:
            if not 0 <= start <= end <= len(text):
                message = f"leave_out: [{start}, {end}] is not a span of a text of {len(text)} characters."
                raise InktraceError("bad_request", message)
        return prepare(text, self.splitter, leave_out=leave_out, assignment=assignment)

    def judge(
        self,
        documents: Sequence[Document],
        strictness: Strictness = "standard",
        *,
        explain: bool = False,
        on_progress: OnProgress = lambda _: None,
    ) -> list[Result]:
        """Documents given together share a GPU's batches."""
        if strictness not in STRICTNESS:
            raise InktraceError("bad_request", f"The strictness must be one of: {', '.join(STRICTNESS)}.")
        readings = iter(
            self._reader.read([words_of(one) for one in documents if not one.abstained], on_progress)
        )
        return [
            self._result(one, None if one.abstained else next(readings), strictness, explain)
            for one in documents
        ]

    def excesses(self, document: Document) -> dict[Strictness, float]:
        """How far a judged document's evidence is over each of the bundle's own thresholds, in logits."""
        [reading] = self._reader.read([words_of(document)], lambda _: None)
        decision = self.bundle.manifest.decision
        return {level: excess(reading.logits, reading.lengths, decision, level) for level in STRICTNESS}

    def _result(
        self, document: Document, reading: Reading | None, strictness: Strictness, explain: bool
    ) -> Result:
        notices = list(document.notices)
        if self.fallback:
            notices.append(Notice("device_fallback", self.fallback, ()))
        if self.bundle.raised_by and reading:
            notices.append(Notice("calibrated", CALIBRATED, ()))
        if reading and len(reading.log_p) > self.bundle.manifest.decision.pooling.measured_words:
            notices.append(Notice("rate_estimated", RATE_ESTIMATED, ()))
        unjudged = Result(
            verdict="unsure",
            abstained=document.abstained,
            ai_probability=None,
            ai_share=0.0,
            sentences=tuple(
                SentenceResult(one.start, one.end, "skipped", None, one.skipped or document.abstained)
                for one in document.sentences
            ),
            notices=tuple(notices),
            model=self.bundle.model,
            strictness=strictness,
            judged_words=0,
            false_alarm_rate=None,
        )
        if reading is None:
            return unjudged
        decision = self.bundle.manifest.decision
        judgement = judge(reading.logits, reading.lengths, decision, strictness, self.bundle.raised_by)
        marks = zip(judgement.labels, judgement.probabilities, strict=True)
        log_ps = zip(document.words, reading.log_p.tolist(), strict=True)
        return replace(
            unjudged,
            verdict=judgement.verdict,
            ai_probability=judgement.ai_probability,
            ai_share=judgement.ai_share,
            sentences=tuple(
                one if one.reason else SentenceResult(one.start, one.end, *next(marks))
                for one in unjudged.sentences
            ),
            origin=self._origin(reading, judgement),
            judged_words=len(reading.log_p),
            false_alarm_rate=judgement.false_alarm_rate,
            words=tuple(WordResult(w.start, w.end, round(log_p, 2)) for w, log_p in log_ps)
            if explain
            else None,
        )

    def _origin(self, reading: Reading, judgement: Judgement) -> dict[str, float] | None:
        """Of the sentences labelled `ai`, likeliest first. With no flag, no model is named."""
        manifest = self.bundle.manifest
        words = reading.lengths * [label == "ai" for label in judgement.labels]
        if not self.tagger.sources or not words.any():
            return None
        found = likely_origin(reading.origins, words, manifest.origin_temperature).round(3).tolist()
        return dict(sorted(zip(origins_of(manifest.labels), found, strict=True), key=lambda pair: -pair[1]))


def words_of(document: Document) -> Words:
    """All that the scorers see of a document."""
    return [[word.text for word in sentence.words] for sentence in document.judged]


def load_checker(bundle: Bundle, hardware: Hardware, on_loading: OnLoading = lambda _: None) -> Checker:
    manifest = bundle.manifest
    try:
        scorers = [
            load_scorer(spec, manifest.windowing, bundle.folder, hardware, on_loading)
            for spec in manifest.scorers
        ]
    except OSError as error:
        raise InktraceError("load_failed", f"The models could not be loaded: {error}") from error
    return Checker(bundle, hardware, scorers, [scorer.engine for scorer in scorers])
