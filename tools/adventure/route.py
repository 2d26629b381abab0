"""Writes games/adventure/walkthrough.jsonl. Run it from tools/ as `python3 -m adventure.route PROGRAM`."""

import argparse
import tempfile
from pathlib import Path

from .steering import Player

GAME = Path(__file__).resolve().parents[2] / "games" / "adventure"


def climb(player: Player) -> None:
    player.watch()
    player.go((-19, -8, 1))
    player.watch(1)
    player.go((-13.5, -2.5, 1))
    for from_x, to_x, height_m in ((-12, -9, 2.4), (-6, -3, 4)):
        player.go((from_x, -2.2, 0))
        player.climb((to_x, -2.2, height_m))
    player.go((0, -2.2, 4))
    player.climb((3, -2.2, 6.8), hangs_s=1)
    player.go((6.7, -2.5, 6.8))
    player.climb((12, -2.5, 6.8))
    player.go((14, -3, 6.8))
    player.fight(9)
    player.go((18.5, -3, 6.8), 0.4)
    player.go((18.5, -1.2, 6.8), 0.4)
    player.climb((18.5, 3, 13), jumps=False)
    player.go((16, 3, 13))
    player.go((-1, 3, 13))
    player.climb((-4, 3, 15.8), hangs_s=0.8)
    player.go((-6, 3, 15.8))
    player.climb((-9, 3, 17.4))
    player.go((-12.7, 3, 17.4))
    player.climb((-18, 3, 17.4))
    player.go((-21.5, 2.5, 17.4), 0.4)
    player.go((-21.5, 4, 17.4), 0.4)
    player.climb((-21.5, 8, 22.4), jumps=False)
    player.go((-24.6, 7, 22.4))
    player.go((-18, 7.6, 22.4))
    player.climb((-14, 7.6, 25.2), hangs_s=0.7)
    player.go((-13.5, 6.8, 25.2), 0.4)
    player.go((-13.5, 8.4, 25.2), 0.4)
    player.climb((-13.5, 12, 28))
    player.go((-13, 12, 28))
    player.watch()


def summit(player: Player) -> None:
    player.go((-5, 17, 28))
    player.fight()
    player.watch()
    player.go((-7, 27, 28))
    player.go((-8, 42.6, 28), 0.4)
    player.use(1.5)
    player.go((-8, 43.4, 28), 0.4)
    player.go((-4, 41, 28))
    player.go((16, 32, 28))
    player.go((26, 32, 28))
    player.watch(1)
    player.go((26.5, 36, 28))
    player.go((28, 38.6, 28), 0.4)
    player.do([{"t": 0, "move": [0, 0]}], 1)
    player.go((31, 33, 28))
    player.go((34.2, 27.5, 28))
    player.use()
    player.watch()


def ferry(player: Player) -> None:
    player.go("Character_Ferryman_0", 2)
    player.watch(1)
    for _ in range(2):
        player.do([], 5, lambda it: bool(it.enemies(20)))
        player.fight(25)
        player.watch()


def temple(player: Player) -> None:
    player.go((0, -7, 2))
    player.watch(1)
    player.go((0, -4, 2))
    player.go((0, 11, 2))
    player.fight()
    player.go((0, 22, 2))
    player.go((0, 34.5, 2))
    player.watch()
    player.go((-2.5, 35, 2))
    for x in (-3.7, 6.7, -6.7, 3.7):
        player.go((x, 40.8, 2), 0.5)
        player.use()
    player.go((7, 36, 2))
    player.go((13, 36, 2))
    player.go((21, 31, 2))
    player.go((30, 31, 2))
    player.go((30.5, 33.2, 2), 0.4)
    player.climb((30.5, 36, 4.7))
    player.go((30.5, 38.2, 4.7), 0.4)
    player.climb((30.5, 41, 7.4))
    player.go((30, 41.4, 7.4), 0.4)
    player.use(1.5)
    player.go((30, 42, 7.4), 0.5)
    player.go((21, 40, 2))
    player.go((19, 32, 2))
    player.go((13.5, 32, 2))
    player.go((12.5, 36, 2))
    player.go((6, 36, 2))
    player.go((0, 42, 2))
    player.go((0, 49, 2))
    player.watch()


def colossus(player: Player) -> None:
    player.go((0, 58, 2))
    player.fight(40)
    player.go((0, 78, 2))
    player.go((0, 89, 2))
    player.go((0, 98.5, 2))
    player.do([{"t": 0, "move": [0, 0]}], 60, lambda it: bool(it.events("won")))


PARTS = (climb, summit, ferry, temple, colossus)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    with tempfile.TemporaryDirectory() as folder:
        player = Player(parser.parse_args().program, GAME, Path(folder, "input.jsonl"))
        for part in PARTS:
            part(player)
            print(f"The {part.__name__} is done at {player.now.time_s:.1f} s.")
    (GAME / "walkthrough.jsonl").write_text(player.text([]))


if __name__ == "__main__":
    main()
