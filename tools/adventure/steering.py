"""Writes an input file by trial: it plays a guess, reads the trace, and keeps the guess as far as it went well."""

import json
import math
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

FRAMES_PER_S = 10
TICK_S = 1 / 60
ENEMIES = ("Wrecker", "Lookout", "ShieldBearer", "Chief", "Colossus")
STILL = [0, 0]

Line = dict[str, Any]
"""Of an input file. In a guess, its time counts from now."""
Place = tuple[float, float, float]
"""In Blender's axes, as in the levels' scripts."""


class Astray(Exception):
    pass


def _place(position: list[float]) -> Place:
    return position[0], -position[2], position[1]


@dataclass(frozen=True)
class Frame:
    line: dict[str, Any]

    @property
    def time_s(self) -> float:
        return float(self.line["t"])

    @property
    def feet(self) -> Place:
        return _place(self.line["player"]["position"])

    @property
    def mode(self) -> str:
        return str(self.line["player"]["mode"])

    @property
    def is_watching(self) -> bool:
        return bool(self.line["camera"]["cutscene"]) or self.line["camera"]["id"] == "Conversation"

    def events(self, *types: str) -> list[dict[str, Any]]:
        return [event for event in self.line["events"] if event["type"] in types]

    def way_to(self, goal: Place | str) -> complex:
        """East and north, to a place or to the body of that name."""
        x, y, _ = _place(self.line["bodies"][goal]) if isinstance(goal, str) else goal
        return complex(x - self.feet[0], y - self.feet[1])

    def stick(self, way: complex) -> list[float]:
        east, north, _ = _place(self.line["camera"]["forward"])
        turned = way / complex(east, north) * 1j
        return [round(part / abs(turned), 2) for part in (turned.real, turned.imag)]

    def enemies(self, within_m: float) -> list[str]:
        """The nearest first."""
        bodies = self.line["bodies"]
        named = [name for name in bodies if any(kind in name for kind in ENEMIES)]
        near = [name for name in named if math.dist(_place(bodies[name]), self.feet) < within_m]
        return sorted(near, key=lambda name: abs(self.way_to(name)))


class Player:
    def __init__(self, program: str, game: Path, scratch: Path) -> None:
        self.program, self.game, self.scratch = program, game, scratch
        self.lines: list[Line] = []
        self.now = Frame({"t": 0})
        self.keep([], self.trial([], 0.2)[-1])

    def _timed(self, guess: list[Line]) -> list[Line]:
        return [{**line, "t": math.floor((self.now.time_s + line["t"]) * 100 + 1e-3) / 100} for line in guess]

    def text(self, guess: list[Line]) -> str:
        return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in self.lines + self._timed(guess))

    def trial(self, guess: list[Line], seconds: float) -> list[Frame]:
        self.scratch.write_text(self.text(guess))
        flags = f"--seconds {self.now.time_s + seconds:.1f} --fps {FRAMES_PER_S} --trace - --input".split()
        run = subprocess.run([self.program, "run", self.game, *flags, self.scratch], capture_output=True, check=True)
        return [Frame(json.loads(line)) for line in run.stdout.splitlines()[round(self.now.time_s * FRAMES_PER_S) :]]

    def keep(self, guess: list[Line], until: Frame) -> None:
        self.lines += sorted((it for it in self._timed(guess) if it["t"] < until.time_s - 1e-3), key=lambda it: it["t"])
        self.now = until
        if until.mode == "dead":
            raise Astray(f"the player died at {until.time_s} s")

    def do(self, guess: list[Line], seconds: float, until: Callable[[Frame], bool] | None = None) -> None:
        frames = self.trial(guess, seconds)
        end = next(filter(until, frames), None) if until else frames[-1]
        if not end:
            raise Astray(f"it did not happen by {frames[-1].time_s} s, with the player at {frames[-1].feet}")
        self.keep(guess, end)

    def push(self, goal: Place | str) -> list[Line]:
        """The stick is let go for a tick, since a held one keeps the meaning that it had under an earlier camera."""
        return [{"t": 0, "move": STILL}, {"t": TICK_S, "move": self.now.stick(self.now.way_to(goal))}]

    def go(self, goal: Place | str, within_m: float = 0.7) -> None:
        """Walks or swims there, unless a cutscene or a conversation begins on the way."""
        for _ in range(25):
            distance_m = abs(self.now.way_to(goal))
            if distance_m < within_m or self.now.is_watching:
                return
            guess = self.push(goal)
            frames = self.trial(guess, distance_m / 3 + 1)
            for index, (before, frame) in enumerate(zip([self.now, *frames], frames, strict=False)):
                left = frame.way_to(goal)
                step = before.way_to(goal) - left
                is_off_course = index > 3 and (step / left).real < 0.96 * abs(step / left)
                if abs(left) < within_m or frame.is_watching or is_off_course:
                    break
            self.keep(guess, frame)
        raise Astray(f"it got no nearer to {goal} than {self.now.feet}")

    def climb(self, goal: Place, jumps: bool = True, hangs_s: float = 0) -> None:
        """Gets on to a ledge, across a gap or up a ladder."""
        guess = self.push(goal)
        if jumps:
            guess.append({"t": 0.1, "tap": "jump"})
        if hangs_s:
            guess += [{"t": 0.4, "move": STILL}, {"t": 0.4 + hangs_s, "tap": "jump"}]
        since_s = self.now.time_s + 0.4
        self.do(guess, 7, lambda it: it.time_s > since_s and it.mode == "walk" and it.feet[2] > goal[2] - 0.3)

    def use(self, wait_s: float = 0.8) -> None:
        self.do([{"t": 0, "move": STILL}, {"t": 0.2, "tap": "use"}], wait_s)

    def watch(self, *choices: int) -> None:
        """Sits through the cutscenes and the conversation that begin within a second, and takes these options."""
        guess: list[Line] = [{"t": 0, "move": STILL}]
        for choice in choices:
            self.do(guess, 45, lambda it: bool(it.events("choice")))
            guess = [{"t": 2, "choose": choice}]
        frames = self.trial(guess, 45)
        ends = (it for index, it in enumerate(frames) if not any(it.is_watching for it in frames[index : index + 10]))
        self.keep(guess, next(ends))

    def fight(self, within_m: float = 16) -> None:
        """Locks on and strikes until nobody is left. A blow that matters is taken back, and dodged."""
        for _ in range(120):
            enemies, own = self.now.enemies(within_m), self.now.line["player"]
            if not enemies or self.now.is_watching:
                return
            target = own["target"] or enemies[0]
            closing_s = max(abs(self.now.way_to(target)) - (4 if "Colossus" in target else 3), 0) / 4.5
            guess = [*self.push(target), {"t": closing_s + 0.25, "move": STILL}]
            if not own["target"]:
                guess.append({"t": 0.04, "tap": "lock_on"})
            if own["health"] < 60:
                guess.append({"t": 0, "item": "Potion"})
            blows = [(0.0, "heavy"), (0.9, "fire"), (1.3, "fire"), (1.7, "fire")]
            guess += [{"t": 0.15 + closing_s + 2.4 * lap + it, "tap": blow} for lap in (0, 1) for it, blow in blows]
            frames = self.trial(guess, closing_s + 5)
            hurt = next((it for it in frames if it.line["player"]["health"] < own["health"]), None)
            end = next((it for it in frames if it.events("death") or it.is_watching), frames[-1])
            is_wary = end.line["player"]["health"] < 90 or "Colossus" in target
            if is_wary and hurt and hurt.time_s <= end.time_s and (hurt_s := hurt.time_s - self.now.time_s) > 0.35:
                guess = [line for line in guess if line["t"] < hurt_s - 0.8 or line["t"] < 0.05]
                guess += [{"t": hurt_s - 0.3, "move": [1, 0], "tap": "dodge"}]
                self.do(guess, hurt_s + 0.3)
            elif is_wary and hurt:
                self.keep(guess, frames[frames.index(hurt) + 3])
            else:
                self.keep(guess, frames[min(frames.index(end) + 2, len(frames) - 1)])
        raise Astray(f"the fight with {self.now.enemies(within_m)} does not end")
