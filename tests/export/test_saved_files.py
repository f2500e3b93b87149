"""Recipes and corpus files, as editors really save them."""

import gzip

import pytest

from inktrace.errors import InktraceError
from inktrace_export.corpus import read_split
from inktrace_export.recipe import SHIPPED_RECIPE, read_recipe

LINE = '{"id": "1", "source": "s", "text": "A café.", "kind": "human", "group": "g"}'


def read(folder, content):
    (folder / "train").mkdir()
    (folder / "train" / "s.jsonl.gz").write_bytes(gzip.compress(content))
    return read_split(folder, "train")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_recipe_reads_the_same_however_it_was_saved(encoding, tmp_path):
    text = SHIPPED_RECIPE.read_text("utf-8").replace("CC-BY-NC-SA-4.0", "privé")
    (tmp_path / "r.toml").write_text(text, encoding, newline="\r\n")
    assert read_recipe(tmp_path / "r.toml") == read_recipe(SHIPPED_RECIPE).model_copy(
        update={"licence": "privé"}
    )


def test_a_byte_order_mark_and_blank_lines_are_not_documents(tmp_path):
    records = read(tmp_path, f"{LINE}\r\n \r\n{LINE}\r\n\r\n".encode("utf-8-sig"))
    assert [record.text for record in records] == ["A café."] * 2


def test_a_bad_line_is_named_by_its_place_in_the_file(tmp_path):
    with pytest.raises(InktraceError, match="line 3: id: Field required"):
        read(tmp_path, f"{LINE}\n\n{{}}\n".encode())
