"""The two kinds of `Dataset`: rows held in memory, and rows read again from their file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from flint import fmpq, fmpq_mat, fmpz_mat

from exactpca import limits
from exactpca.errors import LimitError
from exactpca.lazy import cached_property
from exactpca.model.dataset import Moments
from exactpca.read.numerals import Column, common_denominator


class Block(NamedTuple):
    """Some rows in plain integers, which pickle: column after column, each over a denominator."""

    height: int
    numerators: list[int]
    denominators: tuple[int, ...]

    @classmethod
    def of(cls, columns: Sequence[Column]) -> "Block":
        tops, bottoms = zip(*columns, strict=True)
        return cls(len(tops[0]), list(chain.from_iterable(tops)), bottoms)

    def columns(self) -> fmpz_mat:
        return fmpz_mat(len(self.denominators), self.height, self.numerators)

    def scale(self) -> fmpq_mat:
        """The diagonal matrix that divides each column by its denominator."""
        size = len(self.denominators)
        scale = fmpq_mat(size, size)
        for at, denominator in enumerate(self.denominators):
            scale[at, at] = fmpq(1, denominator)
        return scale

    def matrix(self) -> fmpq_mat:
        whole = fmpq_mat(self.columns().transpose())
        if len(set(self.denominators)) > 1:
            return whole * self.scale()
        return whole if self.denominators[0] == 1 else whole / self.denominators[0]


def check_shape(height: int, width: int) -> None:
    if width > limits.VARIABLES:
        raise LimitError(
            f"there are {width:,} columns, and the limit is {limits.VARIABLES}; pick some with "
            "--columns, or use --transpose if the observations are in the columns"
        )
    if height > limits.ROWS:
        raise LimitError(f"there are more rows than the limit of {limits.ROWS:,}")


def moments_of(blocks: Iterable[Block], width: int) -> Moments:
    count, work = 0, 0
    sums, products = fmpq_mat(1, width), fmpq_mat(width, width)
    common = [1] * width
    for block in blocks:
        common = [
            common_denominator({*pair}) for pair in zip(common, block.denominators, strict=True)
        ]
        longest = max(max(block.numerators), -min(block.numerators), *common)
        if (words := longest.bit_length() // 64) > 3:
            work += block.height * (width * words) ** 2
            if work > limits.TABLE_WORK:
                raise LimitError(
                    f"{width} columns of numbers this long are too much to multiply out; "
                    "use fewer digits, columns or rows"
                )
        columns, scale = block.columns(), block.scale()
        rows = columns.transpose()
        count += block.height
        sums += fmpq_mat(fmpz_mat(1, block.height, [1] * block.height) * rows) * scale
        products += scale * fmpq_mat(columns * rows) * scale
    return Moments(count, sums, products)


@dataclass(frozen=True)
class HeldRows:
    blocks: tuple[Block, ...]

    @property
    def shape(self) -> tuple[int, int]:
        return sum(block.height for block in self.blocks), len(self.blocks[0].denominators)

    @cached_property
    def moments(self) -> Moments:
        return moments_of(self.blocks, self.shape[1])

    def chunks(self) -> Iterator[fmpq_mat]:
        return map(Block.matrix, self.blocks)

    def __reduce__(self) -> tuple[object, ...]:
        return HeldRows, (self.blocks,)


@dataclass(frozen=True)
class StreamedRows:
    """Only the moments are kept. `reread` gives the rows again, or refuses a changed file."""

    moments: Moments
    reread: Callable[[], Iterator[Block]]

    @property
    def shape(self) -> tuple[int, int]:
        return self.moments.count, self.moments.sums.ncols()

    def chunks(self) -> Iterator[fmpq_mat]:
        return map(Block.matrix, self.reread())

    def __reduce__(self) -> tuple[object, ...]:
        # FLINT's matrices do not pickle.
        rows = self.moments.sums.tolist() + self.moments.products.tolist()
        pairs = [[(int(entry.p), int(entry.q)) for entry in row] for row in rows]
        return _restored, (self.moments.count, pairs, self.reread)


def _restored(
    count: int, pairs: list[list[tuple[int, int]]], reread: Callable[[], Iterator[Block]]
) -> StreamedRows:
    sums, *products = ([fmpq(*pair) for pair in row] for row in pairs)
    return StreamedRows(Moments(count, fmpq_mat([sums]), fmpq_mat(products)), reread)
