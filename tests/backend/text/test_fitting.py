from backend.text.samples import ESSAY
from inktrace.text import PunktParameters, Splitter, prepare
from inktrace_export.punkt import fit_punkt


def test_fitted_parameters_survive_json_and_split_sentences() -> None:
    parameters = PunktParameters.model_validate_json(fit_punkt([ESSAY] * 3).model_dump_json())
    document = prepare("Dr. Li took the ferry. It was late.", Splitter(parameters))
    assert [len(sentence.words) for sentence in document.sentences] == [5, 3]


def test_only_words_that_several_documents_share_are_kept() -> None:
    vocabulary = Splitter(fit_punkt([ESSAY] * 3 + ["My password is xylophone, my xylophone."])).vocabulary
    assert "ferry" in vocabulary
    assert "xylophone" not in vocabulary
