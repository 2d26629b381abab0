"""What a character sounds like as it moves and is hurt."""

from collections.abc import Callable

from .synthesis import (
    Random,
    Signal,
    after,
    burst,
    flutter,
    grains,
    lowpass,
    mix,
    reverb,
    ring,
    saturate,
    thump,
    whoosh,
)
from .weapons import latch, panel


def cloth(rng: Random, length_s: float) -> Signal:
    return whoosh(rng, length_s, length_s / 4, (1100, 2600, 1400)) * flutter(rng, length_s, 60, 0.4)


def thud(rng: Random, pitch_hz: float, decay_s: float) -> Signal:
    # The noise and the saturation carry it on speakers that cannot play the fundamental.
    return saturate(mix(0.6 * thump(2 * pitch_hz, pitch_hz, decay_s), burst(rng, 150, 900, decay_s * 0.8, 0.002)), 1.8)


def gear(rng: Random, spread_s: float) -> Signal:
    """Buckles and magazines rattling."""
    clinks = (0.7**index * ring(rng.uniform(2200, 3600), (1, 1.6, 2.3), 0.012) for index in range(4))
    return mix(*(after(rng.uniform(0, spread_s), clink) for clink in clinks))


def boot(rng: Random) -> Signal:
    heel = mix(0.8 * thud(rng, rng.uniform(90, 120), 0.013), 0.6 * burst(rng, 600, 3800, 0.007))
    toe = mix(0.4 * burst(rng, 300, 2200, 0.011, 0.002), 0.16 * burst(rng, 1500, 6000, 0.025, 0.008))
    return mix(heel, after(rng.uniform(0.03, 0.05), toe), 0.24 * grains(rng, 14, 0.11, 1800, 7000, 0.0012))


def footstep(rng: Random) -> Signal:
    return reverb(rng, boot(rng), 0.22, 0.1)


def _heel_and_toe(rng: Random, contact: Callable[[], Signal]) -> Signal:
    return mix(contact(), after(rng.uniform(0.035, 0.055), 0.5 * contact()))


def footstep_wood(rng: Random) -> Signal:
    def knock() -> Signal:
        board = ring(rng.uniform(170, 230), (1, 1.9, 2.9, 4.4), 0.03)
        return mix(0.7 * board, 0.6 * thud(rng, 105, 0.018), 0.3 * burst(rng, 700, 2800, 0.005))

    return reverb(rng, _heel_and_toe(rng, knock), 0.2, 0.08)


def footstep_metal(rng: Random) -> Signal:
    plate = ring(rng.uniform(420, 520), (1, 1.58, 2.31, 3.17, 4.62, 6.05), 0.07, 0.4)
    return reverb(rng, mix(0.7 * boot(rng), 0.5 * plate, after(0.04, 0.2 * plate)), 0.3, 0.12)


def footstep_grass(rng: Random) -> Signal:
    blades = mix(0.45 * burst(rng, 2000, 8000, 0.04, 0.015), 0.25 * grains(rng, 40, 0.16, 3000, 9000, 0.0008))
    return mix(0.6 * lowpass(thud(rng, 80, 0.02), 400), blades)


def footstep_gravel(rng: Random) -> Signal:
    def crunch() -> Signal:
        return mix(0.7 * grains(rng, 60, 0.1, 900, 6000, 0.0018), 0.35 * burst(rng, 500, 3500, 0.025, 0.005))

    return mix(0.4 * thud(rng, 90, 0.014), _heel_and_toe(rng, crunch))


def footstep_water(rng: Random) -> Signal:
    # A bubble's pitch rises as it nears the surface.
    pitches_hz = rng.uniform(450, 1500, 7)
    bubbles = (after(rng.uniform(0.03, 0.2), 0.2 * thump(hz, 1.6 * hz, 0.012)) for hz in pitches_hz)
    return mix(0.6 * burst(rng, 600, 6000, 0.03, 0.006), 0.4 * whoosh(rng, 0.28, 0.09, (500, 2200, 1100)), *bubbles)


def footstep_snow(rng: Random) -> Signal:
    squeak = lowpass(grains(rng, 110, 0.17, 500, 2600, 0.0022), 3000)
    return mix(0.5 * lowpass(thud(rng, 72, 0.028), 300), 0.8 * squeak)


def footstep_carpet(rng: Random) -> Signal:
    return mix(lowpass(_heel_and_toe(rng, lambda: thud(rng, 95, 0.018)), 600), 0.05 * cloth(rng, 0.12))


def jump(rng: Random) -> Signal:
    air = whoosh(rng, 0.28, 0.1, (350, 1100, 2000))
    return reverb(rng, mix(0.7 * boot(rng), 0.7 * air, 0.25 * cloth(rng, 0.2), 0.07 * gear(rng, 0.12)), 0.25, 0.1)


def land(rng: Random) -> Signal:
    feet = mix(thud(rng, 66, 0.035), 0.7 * boot(rng), after(0.03, 0.7 * boot(rng)))
    settling = mix(0.22 * cloth(rng, 0.24), 0.12 * gear(rng, 0.1), 0.2 * grains(rng, 20, 0.2, 1500, 6000, 0.0015))
    return reverb(rng, mix(feet, after(0.02, settling)), 0.3, 0.12)


def cover(rng: Random) -> Signal:
    lean = mix(0.8 * thud(rng, 80, 0.032), 0.06 * gear(rng, 0.08), 0.25 * cloth(rng, 0.26))
    return reverb(rng, mix(0.2 * burst(rng, 900, 4500, 0.012), 0.4 * cloth(rng, 0.14), after(0.035, lean)), 0.25, 0.1)


def vault(rng: Random) -> Signal:
    palm = mix(0.7 * burst(rng, 600, 3500, 0.009), 0.55 * thud(rng, 125, 0.016))
    swing = mix(0.8 * whoosh(rng, 0.42, 0.17, (300, 1200, 450)), 0.25 * cloth(rng, 0.38), 0.08 * gear(rng, 0.3))
    return reverb(rng, mix(palm, after(0.03, swing)), 0.25, 0.1)


def grab(rng: Random) -> Signal:
    palm = mix(0.6 * burst(rng, 500, 3000, 0.008), 0.5 * thud(rng, rng.uniform(130, 160), 0.012))
    return reverb(rng, mix(palm, 0.25 * cloth(rng, 0.18), 0.05 * gear(rng, 0.1)), 0.2, 0.08)


def blow(rng: Random) -> Signal:
    flesh = mix(0.8 * thump(210, 68, 0.045), 1.2 * burst(rng, 160, 1100, 0.035), 0.6 * burst(rng, 800, 2800, 0.007))
    return lowpass(saturate(flesh, 3), 2600)


def hurt(rng: Random) -> Signal:
    return reverb(rng, mix(blow(rng), 0.1 * cloth(rng, 0.18)), 0.3, 0.12)


def death(rng: Random) -> Signal:
    sinking = mix(0.2 * saturate(thump(380, 70, 0.2), 4), 0.4 * whoosh(rng, 0.7, 0.08, (1500, 1100, 150)))
    knees = mix(0.5 * thud(rng, 88, 0.025), 0.2 * cloth(rng, 0.2))
    body = mix(0.9 * thud(rng, 58, 0.06), 0.14 * gear(rng, 0.2), 0.15 * grains(rng, 20, 0.3, 1200, 5000, 0.002))
    return reverb(rng, mix(blow(rng), sinking, after(0.33, knees), after(0.55, body)), 0.9, 0.22)


def door(rng: Random) -> Signal:
    rollers = whoosh(rng, 0.36, 0.27, (350, 950, 800)) * flutter(rng, 0.36, 55, 0.45)
    slam = saturate(mix(thud(rng, 70, 0.045), 1.5 * lowpass(panel(rng, 170, 0.09), 3000)), 2)
    shut = mix(slam, after(0.055, 0.5 * latch(rng, 1250)))
    return reverb(rng, mix(0.9 * latch(rng, 820), after(0.03, 0.55 * rollers), after(0.34, shut)), 0.4, 0.18)
