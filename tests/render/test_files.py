import os
import stat
import sys

import pytest

from exactpca.errors import OutputError
from exactpca.render.files import write_whole
from exactpca.render.formats import FORMATS, format_of, render_bytes, render_text
from tests.render.samples import ILLUSTRATED, SOLUTION
from tests.render.tools import save


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(b"old")
    return path


def test_replacing_keeps_permissions_and_links(old):
    old.chmod(0o640)
    link = old.with_name("link.txt")
    link.symlink_to(old)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


def test_a_new_file_has_the_usual_permissions(old):
    write_whole(old.with_name("new.txt"), b"new")
    assert old.with_name("new.txt").stat().st_mode == old.stat().st_mode


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_never_overwritten(old, link):
    link(old, old.with_name("alias.txt"))
    for name in ("old.txt", "alias.txt"):
        with pytest.raises(OutputError, match="also the input"):
            save(SOLUTION, old.with_name(name), inputs=[old])
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("failure", "seen"),
    [(OSError(28, "No space"), OutputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_all_as_it_was(old, monkeypatch, failure, seen):
    def fail(_):
        raise failure

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        write_whole(old, b"new")
    assert [path.read_bytes() for path in old.parent.iterdir()] == [b"old"]


@pytest.mark.parametrize(("name", "cause"), [(".", "is a folder"), ("no/a.tex", "does not exist")])
def test_a_bad_path_is_named(tmp_path, name, cause):
    with pytest.raises(OutputError, match=cause):
        write_whole(tmp_path / name, b"")


def test_the_extension_gives_the_format():
    assert [format_of(name) for name in ("a.TEX", "a.b.md", "a.json")] == [
        "latex",
        "markdown",
        "json",
    ]
    with pytest.raises(OutputError, match=r"a\.doc\."):
        format_of("a.doc")
    with pytest.raises(OutputError, match="not text"):
        render_text(SOLUTION, "pdf", standalone=True)


@pytest.mark.parametrize("format", FORMATS)
def test_output_is_deterministic(format):
    assert render_bytes(ILLUSTRATED, format) == render_bytes(ILLUSTRATED, format)


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    for format in ("pdf", "docx"):
        with pytest.raises(OutputError, match=rf'pip install "\.\[{format}\]"'):
            render_bytes(ILLUSTRATED, format)
    assert render_bytes(SOLUTION, "docx").startswith(b"PK")
