"""Blades through the air, and what they meet."""

from .synthesis import Random, Signal, after, burst, grains, mix, reverb, ring, saturate, thump, whoosh


def swing(rng: Random) -> Signal:
    tune = rng.uniform(0.85, 1.15)
    return mix(whoosh(rng, 0.24, 0.06, (700 * tune, 2300 * tune, 600)), 0.4 * whoosh(rng, 0.2, 0.05, (250, 500, 200)))


def blow(rng: Random) -> Signal:
    tune = rng.uniform(0.85, 1.15)
    body = mix(thump(210 * tune, 70, 0.035), 0.7 * burst(rng, 300, 2200, 0.02), 0.5 * burst(rng, 2000, 8000, 0.006))
    return reverb(rng, mix(saturate(body, 2.2), after(0.015, 0.15 * grains(rng, 8, 0.08, 900, 4000, 0.003))), 0.3, 0.1)


def block(rng: Random) -> Signal:
    clank = ring(rng.uniform(520, 640), (1, 1.52, 2.71, 3.9, 5.4), 0.035)
    return reverb(rng, mix(clank, 0.8 * burst(rng, 1200, 8000, 0.005), 0.6 * thump(240, 110, 0.02)), 0.4, 0.15)


def parry(rng: Random) -> Signal:
    """Higher and longer than a block, so that the two are told apart."""
    chime = ring(1480, (1, 1.503, 2.42, 3.05, 4.2), 0.16, 0.9)
    return reverb(rng, mix(chime, 0.9 * burst(rng, 2500, 11000, 0.006), 0.4 * thump(300, 140, 0.015)), 0.7, 0.2)


def warning(rng: Random) -> Signal:
    """A rising scrape of steel."""
    return mix(whoosh(rng, 0.4, 0.28, (1800, 4600, 5200)), after(0.26, 0.45 * ring(2350, (1, 1.41, 2.2), 0.06)))
