"""How a table is to be read."""

from collections.abc import Callable
from dataclasses import dataclass, field

from exactpca.errors import ReadError


@dataclass(frozen=True, slots=True)
class TableOptions:
    columns: tuple[str, ...] = ()
    """The variables to use, each a name, a number from 1, or a range such as `2-4`."""
    transpose: bool = False
    """Observations are in the columns."""
    drop_missing: bool = False
    encoding: str | None = None
    sheet: str | None = None
    """A workbook's sheet, by name or by number from 1."""
    progress: Callable[[int], None] | None = field(default=None, compare=False)
    """Called with the number of rows read so far."""
    header: bool | None = None
    """Whether the first row holds names. None works it out."""
    decimal_mark: str | None = None
    """The decimal mark, `point` or `comma`. None works it out."""

    def __post_init__(self) -> None:
        if self.decimal_mark not in (None, "point", "comma"):
            raise ReadError(f"decimal_mark is point or comma, not {self.decimal_mark!r:.40}")


DEFAULTS = TableOptions()
