import shutil

import pytest

from inktrace.bundles import MANIFEST_FILE, SHIPPED, TAGGER_FILE, open_bundle
from inktrace.errors import InktraceError
from inktrace.stored import write_atomically
from inktrace_export import build


def test_an_interrupted_export_never_leaves_a_new_tagger_with_old_thresholds(tmp_path, monkeypatch):
    output = shutil.copytree(SHIPPED, tmp_path / "bundle")
    manifest = open_bundle(output).manifest.model_copy(update={"version": "next"})

    def stopped_at_the_manifest(file, content):
        if file.name == MANIFEST_FILE:
            raise KeyboardInterrupt
        write_atomically(file, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(build, "write_atomically", stopped_at_the_manifest)
        build.write_bundle({TAGGER_FILE: b"new"}, manifest, output)
    with pytest.raises(InktraceError, match="not a usable bundle"):
        open_bundle(output)

    build.write_bundle({TAGGER_FILE: b"new"}, manifest, output)
    assert open_bundle(output).manifest.version == "next"
