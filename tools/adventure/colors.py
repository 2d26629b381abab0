"""The colours that the demo's palette lacks."""

from demo.palette import rgb

GRASS, MEADOW, PINE, MOSS = rgb("5f9a3e"), rgb("a3bd52"), rgb("2c6044"), rgb("4f7a48")
SAND, WET_SAND, CHALK, TRACK = rgb("ecd7a2"), rgb("b49a6c"), rgb("fbf6e6"), rgb("d2bc8a")
STRATA = [rgb(digits) for digits in ("c89a6a", "dcb684", "b47f58", "d6a873", "e2c598", "bd8c62")]
TEMPLE, TEMPLE_FLOOR, MORTAR, GOLD = rgb("a39c92"), rgb("8a8a8c"), rgb("3c3a42"), rgb("e8b23c")
PLANK, TAR, CANVAS, WINE = rgb("b98c58"), rgb("3a2f2c"), rgb("f0e2c4"), rgb("8c2634")
