"""An xlsx workbook's sheet as rows of text."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from exactpca import limits
from exactpca.errors import ExactPCAError, LimitError, ReadError
from exactpca.read.dialect import Rows
from exactpca.read.numerals import marks, quoted
from exactpca.read.source import Source


@dataclass(frozen=True, slots=True)
class Worksheet:
    source: Source
    title: str

    def __call__(self) -> Iterator[Rows]:
        with _opened(self.source) as book:
            rows = _rows(book[self.title])
            width = 0
            while batch := _quietly(rows, 2000):
                width = max(width, *map(len, batch))
                yield [row + [""] * (width - len(row)) for row in batch]


def find_sheet(source: Source, wanted: str | None) -> tuple[Worksheet, str]:
    """The sheet asked for, or else the first with numbers; and what to call it."""
    with _opened(source) as book:
        titles = [sheet.title for sheet in book.worksheets]
        if wanted is None:
            found = (
                sheet.title
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
                and any(marks(cell) for row in _quietly(_rows(sheet), 100) for cell in row)
            )
            title = next(found, titles[0])
        else:
            keys = {str(at): title for at, title in enumerate(titles, 1)}
            keys |= {title.casefold(): title for title in titles}
            if (title := keys.get(str(wanted).casefold())) is None:
                known = ", ".join(map(quoted, titles[:30]))
                raise ReadError(f"there is no sheet {quoted(str(wanted))}; the sheets are {known}")
    name = source.name if len(titles) == 1 else f"{source.name} (sheet {title})"
    return Worksheet(source, title), name


@contextmanager
def _opened(source: Source) -> Iterator[Any]:
    try:
        import openpyxl
    except ImportError:
        raise ReadError("reading xlsx needs openpyxl: python -m pip install openpyxl") from None
    with source.open() as stream:
        try:
            for part in zipfile.ZipFile(stream).infolist():
                streamed = part.filename.startswith(("xl/worksheets/", "xl/media/"))
                if part.file_size > limits.WORKBOOK_BYTES // (1 if streamed else 20):
                    raise LimitError("the workbook is too large; save the sheet as CSV")
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            with closing(book):
                yield book
        except ExactPCAError:
            raise
        except Exception:  # a damaged workbook fails in zipfile, in the XML parser or in openpyxl
            raise ReadError(
                "this is not an xlsx workbook, or it is damaged; save it as xlsx or CSV"
            ) from None


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs record the wrong size
    for values in sheet.iter_rows(values_only=True):
        # A spreadsheet keeps 15 digits, so these are the ones that were typed.
        row = [
            "" if value is None else format(value, ".15g") if type(value) is float else str(value)
            for value in values
        ]
        while row and not row[-1]:
            row.pop()
        yield row


def _quietly(rows: Iterator[list[str]], count: int) -> Rows:
    """openpyxl warns of features that it drops, none of which is a cell's value."""
    with warnings.catch_warnings(action="ignore"):
        return list(islice(rows, count))
