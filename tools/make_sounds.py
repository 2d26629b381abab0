"""Synthesises the built-in sounds. It needs `pip install numpy scipy soundfile`. Name stems to make only those."""

import argparse
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from sounds import bodies, interface, loops, melee, music, water, weapons
from sounds.mastering import finish_loop, finish_shot
from sounds.ogg import encode, encode_loop, fix_serial
from sounds.synthesis import Random, Signal

OUT = Path(__file__).resolve().parents[1] / "crates" / "aeolus_level" / "defaults" / "sounds"

# The game plays everything at a gain of 1, so the levels here are the mix, as heard from 4 m.
# The recipe, the length in seconds, and the level in dB of the loudest 0.2 s.
FLOORS = {
    "wood": (bodies.footstep_wood, 0.24, -31),
    "metal": (bodies.footstep_metal, 0.36, -31),
    "grass": (bodies.footstep_grass, 0.24, -36),
    "gravel": (bodies.footstep_gravel, 0.24, -33),
    "water": (bodies.footstep_water, 0.34, -31),
    "snow": (bodies.footstep_snow, 0.26, -34),
    "carpet": (bodies.footstep_carpet, 0.2, -37),
}
SHOTS: dict[str, tuple[Callable[[Random], Signal], float, float]] = {
    **{f"footstep_{take}": (bodies.footstep, 0.22, -32) for take in (1, 2, 3, 4)},
    **{f"footstep_{floor}_{take}": step for floor, step in FLOORS.items() for take in (1, 2, 3)},
    "jump": (bodies.jump, 0.32, -29),
    "land": (bodies.land, 0.38, -25),
    "cover": (bodies.cover, 0.36, -27),
    "vault": (bodies.vault, 0.5, -27),
    **{f"grab_{take}": (bodies.grab, 0.24, -33) for take in (1, 2)},
    "splash": (water.splash, 1.1, -20),
    **{f"stroke_{take}": (water.stroke, 0.55, -31) for take in (1, 2)},
    **{f"gun_{take}": (weapons.gun, 0.45, -19) for take in (1, 2, 3)},
    "rocket": (weapons.rocket, 1.1, -14),
    "missile": (weapons.missile, 1.3, -15),
    "flare": (weapons.flare, 0.8, -20),
    "switch": (weapons.switch, 0.3, -26),
    "impact_1": (weapons.impact, 0.3, -26),
    "impact_2": (weapons.impact, 0.3, -26),
    "impact_3": (partial(weapons.impact, ricochet_hz=4200), 0.34, -26),
    **{f"swing_{take}": (melee.swing, 0.26, -25) for take in (1, 2)},
    **{f"blow_{take}": (melee.blow, 0.3, -18) for take in (1, 2)},
    "block": (melee.block, 0.4, -19),
    "parry": (melee.parry, 0.9, -16),
    "warning": (melee.warning, 0.6, -20),
    "explosion_1": (weapons.explosion, 2.1, -10),
    "explosion_2": (partial(weapons.explosion, size=1.2), 2.5, -10),
    "crash": (weapons.crash, 1.7, -13),
    "hit": (interface.hit, 0.1, -24),
    "kill": (interface.kill, 0.55, -19),
    "hurt": (bodies.hurt, 0.32, -19),
    "death": (bodies.death, 1.3, -16),
    "door": (bodies.door, 0.8, -21),
    "pickup": (interface.pickup, 0.75, -20),
    "menu_move": (interface.menu_move, 0.1, -32),
    "menu_select": (interface.menu_select, 0.4, -25),
    "menu_back": (interface.menu_back, 0.35, -27),
    "win": (interface.win, 2.9, -15),
    "lose": (interface.lose, 2.9, -17),
}
# The recipe, the average level in dB, and the Vorbis quality.
LOOPS: dict[str, tuple[Callable[[Random], Signal], float, float]] = {
    "laser": (loops.laser, -20, 0.6),
    "rotor": (loops.rotor, -18, 0.5),
    "thrust": (loops.thrust, -21, 0.4),
    "alarm": (loops.alarm, -21, 0.6),
    "fire": (loops.fire, -28, 0.2),
    "wind": (loops.wind, -33, 0.1),
    "water": (loops.water, -29, 0.2),
    "hum": (loops.hum, -31, 0.6),
    "music": (music.music, -27, 0.2),
}
SHOT_QUALITY = 0.4


def render(stem: str) -> bytes:
    # Seeded by its name, so that changing one sound leaves the others as they are.
    rng = np.random.default_rng(zlib.crc32(stem.encode()))
    if stem in LOOPS:
        recipe, level_db, quality = LOOPS[stem]
        return encode_loop(finish_loop(recipe(rng), level_db), quality)
    recipe, length_s, level_db = SHOTS[stem]
    return encode(finish_shot(recipe(rng), length_s, level_db), SHOT_QUALITY)


def main() -> None:
    known = [*SHOTS, *LOOPS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stems", nargs="*", default=known)
    stems = parser.parse_args().stems
    if unknown := [stem for stem in stems if stem not in known]:
        parser.error(f"no recipe for {', '.join(unknown)}; choose from {', '.join(known)}")
    OUT.mkdir(parents=True, exist_ok=True)
    for stem in stems:
        size_bytes = (OUT / f"{stem}.ogg").write_bytes(fix_serial(render(stem)))
        print(f"{stem}.ogg: {size_bytes} bytes")


if __name__ == "__main__":
    main()
