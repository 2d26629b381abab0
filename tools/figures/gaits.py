"""Walks and runs. Each is one cycle from the left foot's landing, and a planted foot moves back at the gait's speed."""

from dataclasses import dataclass

from figures.curves import spline, wave
from figures.posing import Arm, Clip, Leg, Pose, planted


@dataclass(frozen=True)
class Gait:
    speed_m_s: float
    cycle_s: float
    stance: float  # the share of the cycle that a foot is down
    landing_z_m: float
    track_m: float  # from the middle to a foot
    roll_degrees: tuple[float, float]  # the foot's pitch as it lands and as it leaves
    heel_off: float  # the share of the stance before the heel lifts
    swing: list[tuple[float, float, float, float]]  # share of the swing, ankle Y, ankle Z, pitch in degrees
    hips_m: float
    bob_m: float
    lowest: float  # when in the cycle
    sway_m: float
    twist_degrees: float
    lean_degrees: tuple[float, float]  # spine, chest
    left_arm: tuple[Arm, Arm]  # back, forward
    right_arm: tuple[Arm, Arm]
    hips_z_m: float = 0
    knee_out: float = 0
    give_degrees: float = 1  # how far the back bends under each landing
    rate_hz: float = 60

    def planted_leg(self, x: float, phase: float) -> Leg:
        landing, leaving = self.roll_degrees
        times = (0, 0.22, self.heel_off, 1)
        pitch = spline(times, (landing, 0, 0, leaving), phase / self.stance, (0, 2 * leaving / (1 - self.heel_off)))
        return planted(x, self.landing_z_m - self.speed_m_s * self.cycle_s * phase, pitch)

    def leg(self, sign: int, phase: float) -> Leg:
        x, knee = sign * self.track_m, (sign * self.knee_out, 0.1, 1)
        if phase <= self.stance:
            return self.planted_leg(x, phase)._replace(knee=knee)
        share = (phase - self.stance) / (1 - self.stance)
        off, on = self.planted_leg(x, self.stance), self.planted_leg(x, 0)
        keys = [(0, *off.ankle[1:], off.pitch_degrees), *self.swing, (1, *on.ankle[1:], on.pitch_degrees)]
        times, heights, reaches, pitches = zip(*keys, strict=True)
        # The foot leaves and lands moving backward, so that it does not jerk.
        ground_m = -self.speed_m_s * self.cycle_s * (1 - self.stance)
        y = spline(times, heights, share, (2 * heights[1], -0.15))
        z = spline(times, reaches, share, (0.45 * ground_m, 0.5 * ground_m))
        toe = spline((0, 0.25), (off.toe_degrees, 0), share)
        return Leg((x, y, z), spline(times, pitches, share, (150, 0)), 0, toe, knee)

    def pose(self, phase: float) -> Pose:
        swing = phase + (0.5 - self.stance) * 0.35
        stride = wave(swing)  # 1 when the left leg is furthest ahead
        weight = wave(phase - self.stance / 2)  # 1 when over the left foot
        dip = wave(2 * (phase - self.lowest))
        spine, chest = self.lean_degrees
        twist = self.twist_degrees * stride

        def late_dip(lag: float) -> float:
            """Each landing travels up the back."""
            return wave(2 * (phase - self.lowest) - lag)

        return Pose(
            hips=(self.sway_m * weight, self.hips_m - self.bob_m * dip, self.hips_z_m),
            legs=(self.leg(1, phase), self.leg(-1, (phase + 0.5) % 1)),
            arms=(self.arm(self.left_arm, swing + 0.5), self.arm(self.right_arm, swing)),
            pelvis=(2 * dip, -twist, 3.5 * weight),
            spine=(spine + self.give_degrees * late_dip(0.06), 0.3 * twist, -weight),
            chest=(
                chest + 1.6 * self.give_degrees * late_dip(0.12),
                1.5 * self.twist_degrees * wave(swing - 0.03),
                -2 * weight,
            ),
            head=(0.25 * chest + self.give_degrees * late_dip(0.25), 0.2 * twist, 0),
        )

    def arm(self, ends: tuple[Arm, Arm], phase: float) -> Arm:
        """The forearm trails the shoulder, and the hand the forearm."""
        swings = (wave(phase - lag) for lag in (0.02, 0.02, 0.09, 0.09, 0.09))
        arm = Arm(*(back + (ahead - back) * (swing + 1) / 2 for back, ahead, swing in zip(*ends, swings, strict=True)))
        bounce = 2.5 * self.give_degrees * wave(2 * (phase - self.lowest) - 0.15)
        return arm._replace(elbow=arm.elbow - bounce, wrist_up=arm.wrist_up + 9 * wave(phase - 0.22))


GAITS = {
    "Walk": Gait(
        speed_m_s=1.5,
        cycle_s=1.0,
        stance=0.58,
        landing_z_m=0.368,
        track_m=0.09,
        roll_degrees=(-20, 60),
        heel_off=0.44,
        swing=[(0.24, 0.26, -0.32, 58), (0.56, 0.165, 0.0, 8), (0.88, 0.135, 0.35, -17)],
        hips_m=0.927,
        bob_m=0.021,
        lowest=0.025,
        sway_m=0.018,
        twist_degrees=5,
        lean_degrees=(3, 3),
        left_arm=(Arm(-22, 9, 12), Arm(20, 7, 32, 12)),
        right_arm=(Arm(-12, 11, 28), Arm(8, 10, 40, 4)),
    ),
    "Run": Gait(
        speed_m_s=5,
        cycle_s=2 / 3,
        stance=0.25,
        landing_z_m=0.31,
        track_m=0.075,
        roll_degrees=(-12, 56),
        heel_off=0.42,
        swing=[(0.14, 0.37, -0.56, 95), (0.36, 0.53, -0.37, 112), (0.62, 0.37, 0.12, 42), (0.86, 0.2, 0.42, -10)],
        hips_m=0.905,
        bob_m=0.036,
        lowest=0.1,
        sway_m=0.012,
        twist_degrees=7,
        lean_degrees=(12, 15),
        left_arm=(Arm(-48, 23, 80, 8), Arm(42, 14, 98, 26)),
        right_arm=(Arm(-30, 23, 86, 6, -6), Arm(24, 17, 86, 14, -6)),
        give_degrees=2.2,
        rate_hz=120,
    ),
    "Sprint": Gait(
        speed_m_s=8,
        cycle_s=8 / 15,
        stance=0.1875,
        landing_z_m=0.25,
        track_m=0.07,
        roll_degrees=(-6, 60),
        heel_off=0.35,
        swing=[(0.12, 0.4, -0.61, 105), (0.36, 0.65, -0.33, 128), (0.63, 0.48, 0.22, 38), (0.86, 0.23, 0.46, -8)],
        hips_m=0.885,
        bob_m=0.028,
        lowest=0.08,
        sway_m=0.008,
        twist_degrees=8,
        lean_degrees=(23, 28),
        left_arm=(Arm(-56, 23, 74, 6), Arm(76, 14, 100, 22)),
        right_arm=(Arm(-40, 24, 88, 6, -6), Arm(54, 17, 88, 14, -6)),
        give_degrees=2,
        rate_hz=150,
    ),
    "Crouch_Walk": Gait(
        speed_m_s=2,
        cycle_s=2 / 3,
        stance=0.525,
        landing_z_m=0.26,
        track_m=0.15,
        roll_degrees=(-16, 52),
        heel_off=0.3,
        swing=[(0.25, 0.235, -0.26, 48), (0.58, 0.18, 0.02, 10), (0.86, 0.14, 0.25, -12)],
        hips_m=0.54,
        bob_m=0.01,
        lowest=0.15,
        sway_m=0.014,
        twist_degrees=4,
        lean_degrees=(58, 72),
        left_arm=(Arm(24, 32, 100, 18), Arm(60, 28, 98, 28)),
        right_arm=(Arm(36, 32, 114, 22), Arm(52, 30, 106, 22)),
        hips_z_m=-0.17,
        knee_out=0.2,
    ),
}


def clips() -> list[Clip]:
    return [Clip(name, gait.cycle_s, gait.pose, True, gait.rate_hz) for name, gait in GAITS.items()]
