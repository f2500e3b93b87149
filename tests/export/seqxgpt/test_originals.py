import gzip

import pytest

from inktrace.errors import InktraceError
from inktrace_export.corpus import read_split
from inktrace_export.seqxgpt.originals import pack_originals


def test_each_folder_becomes_a_source_and_an_unreadable_file_is_named(tmp_path):
    for name, content in {"art/a.txt": "Caf\u00e9.", "law/b.md": "Torts.", "law/c.docx": "not one"}.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text(content, "utf-8")
    complaints = []
    assert pack_originals(tmp_path / "in", tmp_path / "out", complaints.append) == {"art": 1, "law": 1}
    packed = [(one.source, one.kind, one.text) for one in read_split(tmp_path / "out", "train")]
    assert packed == [("art", "human", "Caf\u00e9."), ("law", "human", "Torts.")]
    assert len(complaints) == 1 and "c.docx" in complaints[0]
    with pytest.raises(InktraceError, match="not empty"):
        pack_originals(tmp_path / "in", tmp_path / "out", complaints.append)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(gzip.compress(b'{"id": "a"}\n'), "line 1: source: Field required"), (b"plain", "cannot be read")],
    ids=["a field is missing", "not gzip"],
)
def test_a_faulty_corpus_file_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "train").mkdir()
    (tmp_path / "train" / "mine.jsonl.gz").write_bytes(content)
    with pytest.raises(InktraceError, match=f"mine.jsonl.gz.*{cause}"):
        read_split(tmp_path, "train")
