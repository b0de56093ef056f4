"""Railz!: place tiles to close loops, from a deck that can be counted."""

from .dealing import SIZE, Deal, deal
from .game import Railz
from .loops import Loop
from .tiles import TILES, Kind, Tile

__all__ = ["SIZE", "TILES", "Deal", "Kind", "Loop", "Railz", "Tile", "deal"]
