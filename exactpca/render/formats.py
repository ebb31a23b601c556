"""The output formats. Each one's module is imported only when it is used."""

import os
from pathlib import Path

from exactpca.errors import OutputError
from exactpca.model.document import Document

FORMATS = ("text", "latex", "markdown", "html", "pdf", "docx")
BINARY_FORMATS = ("pdf", "docx")
_EXTENSIONS = {
    ".txt": "text",
    ".tex": "latex",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".json": "json",
}


def format_of(path: str | os.PathLike[str]) -> str:
    """The format that a file's extension names: one of `FORMATS`, or `json`."""
    try:
        return _EXTENSIONS[Path(path).suffix.lower()]
    except KeyError:
        raise OutputError(
            f"Cannot tell a format from the name {path}. "
            "End it in .txt, .tex, .md, .html, .pdf, .docx or .json, or name the format."
        ) from None


def render_text(document: Document, format: str, *, standalone: bool, width: int = 80) -> str:
    """Unless `standalone`, LaTeX and HTML are fragments. `width` is the terminal's."""
    match format:
        case "text":
            from exactpca.render import text

            return text.render(document, width)
        case "latex":
            from exactpca.render import tex

            return tex.render(document, standalone)
        case "markdown":
            from exactpca.render import markdown

            return markdown.render(document)
        case "html":
            from exactpca.render import html

            return html.render(document, standalone)
    if format in BINARY_FORMATS:
        raise OutputError(f"The format {format} is not text. Write it to a file.")
    raise OutputError(f"There is no document format {format!r}. Choose from {', '.join(FORMATS)}.")


def render_bytes(document: Document, format: str) -> bytes:
    """A whole file."""
    match format:
        case "pdf":
            from exactpca.render import pdf

            return pdf.render(document)
        case "docx":
            from exactpca.render import word

            return word.render(document)
    return render_text(document, format, standalone=True).encode()
