"""What falling into water and swimming sound like."""

from .synthesis import Random, Signal, after, burst, grains, lowpass, mix, thump, whoosh


def bubbles(rng: Random, count: int, times_s: tuple[float, float], pitches_hz: tuple[float, float]) -> Signal:
    # A bubble's pitch rises as it nears the surface, and a large one rings longer.
    return mix(*(after(rng.uniform(*times_s), thump(hz, 1.6 * hz, 12 / hz)) for hz in rng.uniform(*pitches_hz, count)))


def splash(rng: Random) -> Signal:
    slap = mix(burst(rng, 400, 7000, 0.035, 0.003), after(0.05, 0.7 * thump(110, 190, 0.06)))
    spray = mix(
        0.5 * whoosh(rng, 0.8, 0.18, (700, 3000, 1500)), after(0.3, 0.2 * grains(rng, 70, 0.6, 1500, 7000, 0.002))
    )
    return mix(slap, spray, 0.16 * bubbles(rng, 26, (0.1, 0.9), (300, 1400)))


def stroke(rng: Random) -> Signal:
    pull = lowpass(whoosh(rng, 0.5, 0.16, (400, 1500, 600)), 3500)
    return mix(0.35 * burst(rng, 700, 5000, 0.025, 0.012), 0.6 * pull, 0.14 * bubbles(rng, 9, (0.05, 0.4), (350, 1100)))
