from random import Random

import numpy as np
import pytest
import torch

from inktrace.scorers.scorer import Features
from inktrace_export.batches import UNKNOWN
from inktrace_export.corpus import Record
from inktrace_export.seqxgpt.detectgpt import fill_spans, mask_spans
from inktrace_export.seqxgpt.simple_baselines import sniffer_features
from inktrace_export.seqxgpt.tagger import Design, WordTagger, majority, span_tags, true_classes
from inktrace_export.seqxgpt.tasks import list_tasks
from inktrace_export.seqxgpt.texts import Text, reversed_record
from inktrace_export.seqxgpt.training import padded
from inktrace_export.workshop import Example

LABELS = ("human", "a", "b")


def text(family, ai_words, lengths, log_ps=()):
    features = [Features(np.tile(np.float32(wave)[:, None], 6), None) for wave in log_ps]
    return Text(Example(features, np.array(lengths), None, ("s",), "id", family, np.array(ai_words)), [])


@pytest.fixture
def tagger():
    torch.manual_seed(0)
    return WordTagger(torch.randn(50, 4, 6), Design(("human", *"abcde")), 0.1).eval()


def test_the_network_has_the_papers_sizes(tagger):
    cnn = [(5, 1, 64), (3, 64, 128), (3, 128, 128), (3, 128, 128), (3, 128, 64)]
    layer = 4 * (256 * 256 + 256) + (256 * 512 + 512) + (512 * 256 + 256) + 2 * 512
    expected = sum(k * i * o + o for k, i, o in cnn) + 512 + 2 * layer + (256 + 1) * 6 * 4
    assert sum(parameter.numel() for parameter in tagger.parameters()) == expected


def test_a_layer_computes_what_torchs_own_does(tagger):
    ours, theirs = tagger.layers[0], torch.nn.TransformerEncoderLayer(256, 16, 512, batch_first=True).eval()
    theirs.load_state_dict(dict(zip(theirs.state_dict(), ours.state_dict().values(), strict=True)))
    x = torch.randn(2, 9, 256)
    assert torch.allclose(ours(x, None), theirs(x), atol=1e-5)


def test_it_reads_log_p_and_no_other_wave(tagger):
    waves = torch.randn(1, 9, 4, 6)
    others, log_p = torch.tensor([0.0, 1, 1, 1, 1, 1]), torch.tensor([1.0, 0, 0, 0, 0, 0])
    assert torch.equal(tagger.tags(waves), tagger.tags(waves + others))
    assert not torch.allclose(tagger.tags(waves), tagger.tags(waves + log_p))


def test_padding_in_training_changes_no_words_tags(tagger):
    short, long = torch.randn(7, 4, 6), torch.randn(20, 4, 6)
    assert torch.allclose(tagger.tags(*padded([short, long]))[0, :7], tagger.tags(short[None])[0], atol=1e-5)


def test_words_are_tagged_by_writer_and_place_in_the_span():
    tags = span_tags(np.array([0, 0, 0, 2, 0, 1, 1]))
    assert [f"{'BMES'[tag % 4]}{tag // 4}" for tag in tags] == ["B0", "M0", "E0", "S2", "S0", "B1", "E1"]


def test_a_model_that_the_labels_do_not_name_teaches_only_a_binary_tagger():
    example = text("c", [False, True], [2]).example
    assert span_tags(true_classes(example, LABELS)).tolist() == [3, UNKNOWN]
    assert true_classes(example, ("human", "ai")).tolist() == [0, 1]


def test_the_majority_wins_and_a_tie_goes_to_the_human():
    assert majority(np.array([2, 2, 0, 1, 0, 1]), [3, 2, 1]).tolist() == [2, 0, 1]


def test_each_task_has_its_own_documents_and_classes():
    known, any_model, which = list_tasks(LABELS, {"a": 0})
    texts = [text(family, [False, family != "human"], [1, 1]) for family in LABELS]
    assert [one.example.family for one in known.among(texts)] == ["human", "a"]
    logits = np.log(np.float32([[0.4, 0.25, 0.35], [0.1, 0.2, 0.7]]))
    assert [task.choose(logits).tolist() for task in (known, any_model, which)] == [[0, 1], [1, 1], [0, 2]]
    # Four human sentences and two AI, all called human: F1 is 0.8 and 0.
    assert any_model.mark(lambda _: np.array([0, 0]), texts) == pytest.approx(0.4)


def test_sniffer_sees_perplexities_and_which_scorer_wins():
    one = text("a", [True] * 3, [2, 1], [[-1, -5, -2], [-2, -2, -4]])
    assert sniffer_features(one).tolist() == [[3, 2, 0.5], [2, 4, 1]]


def test_reversing_puts_the_model_first():
    record = Record(id="", source="", group="", kind="mixed", text="Mine. Its own.", ai_spans=[(6, 14)])
    turned = reversed_record(record)
    assert (turned.text, turned.ai_spans) == ("Its own. Mine.", ((0, 8),))


def test_rewording_replaces_only_the_masked_spans():
    masked = mask_spans([f"w{n}" for n in range(27)], Random(0))
    reworded = fill_spans(masked, "<pad><extra_id_0> x<extra_id_1> y z<extra_id_2> more</s>")
    assert [word for word in reworded if word[0] != "w"] == ["x", "y", "z"]
    assert len(reworded) in (26, 27)  # a span at the very end hides one word
