"""What a table's first rows show: its header, its variables and labels, its decimal mark."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from exactpca.errors import ReadError
from exactpca.read.dialect import Rows
from exactpca.read.numerals import is_missing, marks, quoted
from exactpca.read.options import TableOptions

_INDEX_NAME = re.compile(r"|Unnamed: ?0(?:\.\d)?|\.\.\.1|row\.?names|\(index\)|__index_level_0__")
_RULE = re.compile(r"[-=:+|_ ─━│┼]*[-=_─━]{3}[-=:+|_ ─━│┼]*|:-+:?|-+:")
_NOTE = re.compile(r"#(?:\s|$|[^#]*[^!?A#]$)|(?:sources?|notes?|quelle)\s*:|©|\* |sep=.?$", re.I)
_MATHEMATICS = re.compile(
    r"[-−+(\d. */$]*(?:[√∛π¼-¾⅐-⅞]|sqrt|Sqrt|\\[dt]?frac|\\sqrt|\\pi|\d[\^²³]|\d\*[\d*]).*"
)
_TYPO = re.compile(r"[-+<>~≈(]?\s*(?:[\d.,]*\d[\d.,]*\s?\D?[\d.,]*|[OolIS][\d]*[.,]\d+)")
_WITH_UNIT = re.compile(r"[-+]?[\d.,]*\d( [^\d\s]{1,8}|(?<=[.,]\d)[^\d\s.]{1,8})")


@dataclass(frozen=True, slots=True)
class Layout:
    start: int
    """How many rows come before the first observation."""
    names: tuple[str, ...]
    """A name for every column: the header's, or an empty one."""
    used: tuple[int, ...]
    labels: tuple[int, ...]
    unseen: tuple[int, ...]
    """Columns left out because the first rows have nothing in them."""
    mark: str

    def title(self, column: int) -> str:
        name = self.names[column]
        return f"column {quoted(name)}" if name else f"column {column + 1}"


def is_filler(row: Sequence[str]) -> bool:
    """A blank row, a rule, a comment or a note on the source."""
    filled = [cell for cell in map(str.strip, row) if cell]
    if not filled or all(map(_RULE.fullmatch, filled)):
        return True
    if _NOTE.match(filled[0]) is None or is_missing(filled[0]) and len(filled[0]) > 1:
        return False
    # "#" may name a column or start a label, and then numbers or names fill the row.
    return len(filled) == 1 or not any(map(marks, filled)) or filled[0] == "#"


def is_mathematics(cell: str) -> bool:
    return _MATHEMATICS.fullmatch(cell.strip()) is not None


def _is_value(cell: str) -> bool:
    return bool(marks(cell)) or is_mathematics(cell)


def _is_name(cell: str) -> bool:
    return not (_is_value(cell) or is_missing(cell) or _TYPO.fullmatch(cell))


def find_layout(sample: Rows, options: TableOptions, separator: str) -> Layout:
    rows = {
        at: [cell.strip() for cell in row]
        for at, row in enumerate(sample)
        if not is_filler(row) or (row and row[0].strip() == "#" and separator != " ")
    }
    valued = [row for row in rows.values() if any(map(_is_value, row))]
    if not valued:
        raise ReadError("there are no numbers in the table" if rows else "there is nothing to read")
    width = Counter(map(len, valued)).most_common(1)[0][0]
    even = [row for row in valued if len(row) == width]
    typical = even[1:] or even
    numeric = [at for at in range(width) if _is_numeric([row[at] for row in typical])]
    numeric = numeric or [at for at in range(width) if any(_is_value(row[at]) for row in even)]
    header, start = _find_header(rows, width, numeric, options.header, separator)
    body = [row + [""] * (width - len(row)) for at, row in rows.items() if at >= start]
    if not body:
        raise ReadError("there are no rows under the header")
    columns = [[row[at] for row in body] for at in range(width)]
    names = _names(header, columns, separator, start)
    columns += [[""]] * (len(names) - width)
    present = [at for at, cells in enumerate(columns) if names[at] or any(cells)]
    index = [
        at
        for at in present[:2]
        if header and _INDEX_NAME.fullmatch(names[at]) and (names[at] or at == present[0])
    ]
    if options.columns:
        used = chosen(options.columns, [names[at] for at in present], present)
    else:
        used = [at for at in present if at not in index and _is_numeric(columns[at])]
    if not used:
        raise ReadError("no column of the table holds numbers")
    labels = [
        at for at in present if at not in used and (at in index or not _is_numeric(columns[at]))
    ]
    unseen = [at for at, cells in enumerate(columns) if not any(cells) and not options.columns]
    mark = _decimal_mark([columns[at] for at in used], options.decimal, separator)
    # R's [,1] and [,2] name nothing.
    names = ["" if re.fullmatch(r"\[,\d+\]", name) else name for name in names]
    return Layout(start, tuple(names), tuple(used), tuple(labels), tuple(unseen), mark)


def _is_numeric(cells: list[str]) -> bool:
    """Whether a column is meant to hold numbers, though some cells may be spoiled."""
    values = sum(map(_is_value, cells))
    if values * 2 > len(cells):
        return True
    others = [cell for cell in cells if not _is_value(cell) and not is_missing(cell)]
    if not values:
        units = {match and match[1] for match in map(_WITH_UNIT.fullmatch, others)}
        return any(cells) and (not others or (len(units) == 1 and None not in units))
    # Among many different names, one such as "911" is a name too.
    return values * 4 >= len({cell for cell in others if cell[0].isalpha()})


def is_numeric(cells: list[str]) -> bool:
    return _is_numeric([cell.strip() for cell in cells])


def _find_header(
    rows: dict[int, list[str]], width: int, numeric: list[int], told: bool | None, separator: str
) -> tuple[list[str], int]:
    """The header, empty if there is none, and the position of the first row after it."""
    header: list[str] = []
    header_at = -1
    passed: list[int] = []
    for at, row in rows.items():
        aligned = [""] * (len(row) == width - 1) + row + [""] * width
        over = [aligned[column] for column in numeric]
        filled = sum(map(bool, row))
        names = sum(map(_is_name, over))
        too_wide = separator == " " and len(row) > width and not _is_value(row[-1])
        if (
            not any(map(_is_value, over))
            and names >= max(len(over) - 1, min(len(over), 2) - (not over[0]))
            and names
            and len(row) >= width - 1
        ):
            # Under a header, a row of text is a spoiled observation, unless that was a title.
            if header and at == header_at + 1 and separator != " " and len(header) >= len(row):
                break
            header, header_at = row, at
        elif header and not too_wide and (len(header) <= width or separator != " "):
            break
        elif too_wide or (
            _is_name(next(filter(None, row)))
            and (filled == 1 or filled < len(numeric) or len(row) < width - 1)
        ):
            passed.append(at)
        else:
            if not header and _numbers_as_header(row, at, rows, width, numeric, told):
                return row, at + 1
            break
    if header and told is not False:
        return header, header_at + 1
    # With no header, only a line of text alone is surely a title.
    titles = {at for at in passed if _is_title(rows[at], width, numeric, separator)}
    return [], next((at for at in rows if at not in titles), max(rows) + 1)


def _is_title(row: list[str], width: int, numeric: list[int], separator: str) -> bool:
    if separator == " ":
        return sum(map(_is_name, row)) > width - len(numeric)
    return not any(map(_is_value, row)) and (len(row) < width or 0 in numeric)


def _numbers_as_header(
    row: list[str],
    at: int,
    rows: dict[int, list[str]],
    width: int,
    numeric: list[int],
    told: bool | None,
) -> bool:
    """Whether a first row with numbers in it is a header, such as years or pandas' 0, 1, 2."""
    if told is not None:
        return told
    below = [other for position, other in rows.items() if position > at and len(other) == width]
    if not below or len(row) not in (width, width - 1):
        return False
    aligned = [""] * (width - len(row)) + row
    corner = next(
        column
        for column in range(width)
        if aligned[column] or below[0][column] or column == width - 1
    )
    over = [aligned[column] for column in numeric if column != corner or aligned[column]]
    counting = over == [str(count) for count in range(len(over))]
    years = _are_years(over) and not _are_years(
        [below[0][column] for column in numeric[-len(over) :]]
    )
    if not aligned[corner] and all(over) and over:
        stubs = [other[corner] for other in below]
        if (
            years
            or (counting and (len(over) > 1 or stubs[0] == "0"))
            or (corner not in numeric and len(row) < width)
        ):
            return True
    if years and corner not in numeric:
        return True
    whole = all(other[column].lstrip("-").isdigit() for other in below for column in numeric)
    texts = [cell for cell in over if _is_name(cell)]
    if (
        texts
        or years
        or (counting and len(over) > 2 and not whole)
        or (not aligned[corner] and corner not in numeric)
    ):
        shown = quoted(", ".join(filter(None, row)))
        spoiled = f", and then {quoted(texts[0])} is not a number" if texts else ""
        raise ReadError(
            f"row {at + 1}, {shown}, could be the header or an observation{spoiled}; "
            "say which with --header or --no-header"
        )
    return False


def _are_years(cells: list[str]) -> bool:
    if len(cells) < 2 or not all(re.fullmatch(r"(?:1[89]|20)[0-9]{2}", cell) for cell in cells):
        return False
    steps = [int(later) - int(earlier) for earlier, later in pairwise(cells)]
    return all(0 < step <= 20 for step in steps) or all(-20 <= step < 0 for step in steps)


def _names(header: list[str], columns: list[list[str]], separator: str, start: int) -> list[str]:
    width = len(columns)
    if not header:
        return [""] * width
    header = [" ".join(name.split()) for name in header]
    if separator == " " and header[0].startswith("#"):
        header = list(filter(None, [header[0].lstrip("#"), *header[1:]]))
    if len(header) == width - 1 and not any(columns[-1]):
        return [*header, ""]
    first = columns[0]
    if len(header) == width - 1 and (separator, width) != (",", 2):
        # R leaves the row names without a heading.
        counted = all(cell.isdecimal() and len(cell) < 10 for cell in first)
        rising = counted and all(int(one) < int(other) for one, other in pairwise(first))
        if (
            not _is_numeric(first)
            or (rising and (separator != "," or first[0] == "1"))
            or (counted and separator == " " and len(set(first)) == len(first))
        ):
            return ["", *header]
    if len(header) < width or (any(header[width:]) and separator == " "):
        hint = "; if commas are decimal marks, use --decimal comma" if separator == "," else ""
        raise ReadError(
            f"the header in row {start} has {len(header)} names, "
            f"but the rows under it have {width} cells{hint}"
        )
    return header


def chosen(wanted: Sequence[str], names: Sequence[str], positions: Sequence[int]) -> list[int]:
    """The positions of the columns asked for, by name, by number from 1, or as a range."""
    picked: list[int] = []
    for word in (str(word).strip() for word in wanted):
        found = [at for at, name in enumerate(names) if name == word]
        found = found or [at for at, name in enumerate(names) if name.casefold() == word.casefold()]
        if len(found) > 1:
            raise ReadError(f"several columns are named {quoted(word)}; pick by number")
        if not found and (span := re.fullmatch(r"([0-9]{1,6})(?:[-:]([0-9]{1,6}))?", word)):
            first, last = int(span[1]), int(span[2] or span[1])
            found = list(range(first - 1, last)) if 1 <= first <= last <= len(names) else []
        if not found:
            known = ", ".join(quoted(name) for name in names[:30] if name) or f"1 to {len(names)}"
            raise ReadError(f"there is no column {quoted(word)}; the columns are {known}")
        picked += found
    if len(set(picked)) < len(picked):
        raise ReadError("a column is picked twice")
    return [positions[at] for at in picked]


def _decimal_mark(columns: list[list[str]], told: str | None, separator: str) -> str:
    """`.` or `,`, or nothing if no cell so far has either."""
    if told is not None:
        return {"point": ".", "comma": ","}[told]
    marked = [cell for cells in columns for cell in cells if "," in cell or "." in cell]
    votes = Counter(map(marks, marked))
    if votes["."] or votes[","]:
        return "." if votes["."] >= votes[","] else ","
    unclear = [cell for cell in marked if marks(cell)]
    commas = [cell for cell in unclear if "," in cell]
    if not unclear:
        return ""
    if not commas and separator != ";":
        return "."
    # Between commas, "1,250" in a column with "980" has a thousands separator.
    if separator == "," and any(
        commas[0] in cells and any(re.fullmatch("-?[0-9]{3}", cell) for cell in cells)
        for cells in columns
    ):
        return "."
    cell = (commas or unclear)[0]
    raise ReadError(
        f"{quoted(cell)} could be {cell.replace(',', '.')} or {re.sub('[.,]', '', cell)}; "
        "give the decimal mark with --decimal point or --decimal comma"
    )


def is_index_name(name: str) -> bool:
    return _INDEX_NAME.fullmatch(name) is not None
