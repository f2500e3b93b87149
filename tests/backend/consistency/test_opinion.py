"""A whole second opinion, with the tiny BART."""

from dataclasses import replace

import pytest

from inktrace.consistency import opinion
from inktrace.consistency.method import Method
from inktrace.consistency.models import BART, SMALL
from inktrace.consistency.opinion import SecondOpinion
from inktrace.consistency.rule import SHIPPED_RULES, Rule, find_rule, own_rules, rule_name
from inktrace.hardware import Hardware
from inktrace.result import Accuracy, Mask
from inktrace.stored import read_stored, write_stored
from opinions import GUESS, configure, says
from prose import AI

TWO_CORES = Hardware("cpu", False, 2, "")
SERVED = Method(prompt="instruct")


@pytest.fixture
def check(checker):
    def with_opinion(text=AI, hardware=TWO_CORES, **options):
        document = checker.prepare(text)
        [plain] = checker.judge([document])
        return plain, SecondOpinion(hardware).add_to(plain, document, **options)

    return with_opinion


def rule_with(auroc, model="m", weights=(0, 0), bias=1.0986):  # the logit of 0.75
    return Rule(
        model=model, method=SERVED, weights=weights, bias=bias, measured=Accuracy(auroc, 0.7, 0.3, 100)
    )


def save(rule):
    write_stored(own_rules() / rule_name(rule.model, rule.method), rule)


def test_the_embedded_model_guesses_with_no_setup_and_leaves_the_verdict_alone(check, small_bart):
    steps = []
    plain, result = check(on_step=steps.append)
    [mask] = result.consistency.masks
    assert (mask.start, mask.end) in [(one.start, one.end) for one in plain.sentences]
    assert len(mask.completion.split()) >= 3
    assert mask.cosine > 0.3
    assert result.consistency.measured.essays >= 100
    assert replace(result, consistency=None) == plain
    assert {"loading", "guessing", "comparing"} <= {step.stage for step in steps}


@pytest.mark.full
def test_a_whole_opinion_with_the_real_bart(check):
    [mask] = check()[1].consistency.masks
    assert -6 < mask.bartscore < -1


@pytest.mark.parametrize(
    ("rule", "probability", "auroc"),
    [(rule_with(0.75), 0.75, 0.75), (rule_with(0.749), None, 0.749), (rule_with(0.9, "another"), None, None)],
)
def test_only_this_models_own_accurate_rule_gives_a_probability(
    check, chat, small_bart, rule, probability, auroc
):
    configure(server=chat.url, model="m")
    save(rule)
    found = check()[1].consistency
    assert found.masks[0].completion == GUESS
    assert found.ai_probability == pytest.approx(probability, abs=1e-3)
    assert (found.measured and found.measured.auroc) == auroc
    assert SecondOpinion(TWO_CORES).offer().gives_probability == (probability is not None)


def test_a_rule_holds_for_any_seed_but_no_other_method():
    save(rule_with(0.9))
    assert find_rule("m", Method(prompt="instruct", seed=7))
    assert find_rule("m", Method(prompt="instruct", temperature=0.1)) is None


def test_a_rule_reads_the_mean_of_the_masks_that_have_a_guess():
    masks = [Mask(0, 1, "a", 0.2, -3), Mask(1, 2, "b", 0.8, -1), Mask(2, 3, None, None, None)]
    assert rule_with(0.9, weights=(4, 1), bias=0).probability(masks) == pytest.approx(0.5)


def test_every_shipped_rule_is_found_for_its_model():
    rules = [read_stored(file, Rule, "rule") for file in SHIPPED_RULES.iterdir()]
    assert SMALL.name in {rule.model for rule in rules}
    assert [find_rule(rule.model, rule.method) for rule in rules] == rules


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (says("I cannot help with that."), "no usable guess"),
        ((404, {"error": "no such model"}, {}), "no such model"),
    ],
)
def test_when_it_fails_the_result_stands_with_a_notice(check, chat, answer, cause):
    configure(server=chat.url, model="m")
    chat.answers = [answer]
    plain, result = check()
    assert result.notices[-1].code == "consistency_failed"
    assert cause in result.notices[-1].message
    assert replace(result, notices=result.notices[:-1]) == plain


def test_a_gpu_that_cannot_run_the_models_is_left_for_the_cpu(check, chat, small_bart, monkeypatch):
    from inktrace.consistency import bartscore

    def scorer(folder, device, real=bartscore.BartScorer):
        if device != "cpu":
            raise RuntimeError("CUDA out of memory")
        return real(folder, device)

    monkeypatch.setattr(bartscore, "BartScorer", scorer)
    configure(server=chat.url, model="m")
    assert check(hardware=replace(TWO_CORES, device="cuda"))[1].consistency.masks[0].bartscore < 0


def test_a_text_that_was_not_judged_is_sent_nowhere(check, chat):
    configure(server=chat.url, model="m")
    plain, result = check("Too short. Far too short.")
    assert (result, chat.requests) == (plain, [])


def test_the_offer_names_the_download_and_where_text_would_go(monkeypatch):
    monkeypatch.setattr(opinion, "local_model", lambda _: None)
    assert SecondOpinion(TWO_CORES).offer().download_bytes == SMALL.download_bytes + BART.download_bytes
    configure(server="https://llm.example/v1", model="m", allow_remote=True)
    offer = SecondOpinion(TWO_CORES).offer()
    assert (offer.sent_to, offer.download_bytes) == ("llm.example", BART.download_bytes)
