"""Runs the programs that read exactpca's documents."""

import os
import re
import shutil
import subprocess

import pytest

from exactpca.render.files import write_whole
from exactpca.render.formats import format_of, render_bytes


def program(name):
    """The program's path. Without it a test is skipped, or fails in CI."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
    return path


def compile_tex(source, folder):
    """Compiles with the first line's engine, asserts that all is on the page, gives the PDF."""
    engine = re.match(r"% !TeX program = (\w+)\n", source)[1]
    (folder / "document.tex").write_text(source, encoding="utf-8")
    command = [program(engine), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    run = subprocess.run([*command, "document.tex"], cwd=folder, capture_output=True, timeout=300)
    log = (folder / "document.log").read_text(errors="replace")
    assert run.returncode == 0, log[-2000:]
    assert not re.findall(r"Overfull \\[hv]box.*|Missing character.*", log)
    return folder / "document.pdf"


def pdf_text(path, *options):
    command = [program("pdftotext"), *options, "-enc", "UTF-8", str(path), "-"]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def assert_within_margins(path, margin=60):
    """No word of the PDF comes nearer than `margin` points to the left or right edge."""
    boxes = pdf_text(path, "-bbox")
    width = float(re.search(r'<page width="([\d.]+)"', boxes)[1])
    words = re.findall(r'xMin="(\S+)" \S+ xMax="(\S+)" \S+?>(.*?)<', boxes)
    assert words
    assert not [
        word for word in words if float(word[0]) < margin or float(word[1]) > width - margin
    ]


def word_to_pdf(path):
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [program("soffice"), profile, "--headless", "--convert-to", "pdf", path.name]
    subprocess.run(command, cwd=path.parent, capture_output=True, check=True, timeout=300)
    return path.with_suffix(".pdf")


def save(document, path, inputs=()):
    write_whole(path, render_bytes(document, format_of(path)), inputs=inputs)
