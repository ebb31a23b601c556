"""The named mistakes: what each would give (`variants`), and which fit a claim (`diagnosis`)."""

from exactpca.check.mistakes.catalogue import MISTAKES, Slip
from exactpca.check.mistakes.variants import Slips, slips

__all__ = ["MISTAKES", "Slip", "Slips", "slips"]
