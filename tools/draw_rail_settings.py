"""Draws docs/images/rail-settings.svg: where a rail camera goes with the default settings, from above and to scale."""

import math

from drawing import BLUE, BRICK, DARK, DASHED, GREY, Panel, Point, save

DISTANCE_M, BOOM_M, ZOOM_FROM_M = 4, 3, 20
# The boom reaches out to a player who is this many times `distance` away.
REACHING_SHARE = 3
PIXELS_PER_M = 20


def camera(panel: Panel, place: Point, player: Point) -> None:
    heading = math.atan2(player[1] - place[1], player[0] - place[0])
    lens = [(place[0] + 1.1 * math.cos(it), place[1] + 1.1 * math.sin(it)) for it in (heading - 0.5, heading + 0.5)]
    panel.polygon([place, *lens], BRICK, 0.5)
    panel.circle(place, 0.35, f'fill="{BRICK}"')
    panel.circle(player, 0.35, f'fill="{DARK}"')


def near_rail(middle_x: float, player: Point, rail_start_m: float) -> Panel:
    """The rail is at y = 0. The camera is at its nearest point that is at least `distance` from the player."""
    panel = Panel((middle_x, 190), PIXELS_PER_M)
    place = (player[0] - math.sqrt(max(DISTANCE_M**2 - player[1] ** 2, 0)), 0.0)
    panel.circle(player, DISTANCE_M, f'fill="{BLUE}" fill-opacity="0.07" stroke="{BLUE}" {DASHED}')
    panel.line([(rail_start_m, 0), (5.3, 0)], GREY, 4)
    if place[0] < rail_start_m:
        panel.line([(rail_start_m, 0), place], BRICK, 2)
    rim = (player[0] + DISTANCE_M, player[1])
    panel.measure(player, rim, (player[0] + 2.1, player[1] + 0.4), "distance")
    camera(panel, place, player)
    return panel


def clear_of_the_rail() -> Panel:
    panel = near_rail(120, (0, 4.9), -5.3)
    panel.words((-0.6, 4.7), "player", "end")
    panel.words((0, -1.2), "camera", color=BRICK)
    panel.words((4.5, -1), "rail")
    panel.caption((0, -3.2), "Further than distance (4 m)", "The camera takes the", "nearest point of the rail.")
    return panel


def close_to_the_rail() -> Panel:
    panel = near_rail(360, (0.5, 2), -5.3)
    panel.caption((0, -3.2), "Nearer than distance", "It backs away", "along the rail.")
    return panel


def at_the_end() -> Panel:
    start_m = -0.8
    panel = near_rail(600, (0.5, 2), start_m)
    panel.measure((start_m - BOOM_M, -0.9), (start_m, -0.9), (start_m - BOOM_M / 2 - 0.7, -1.9), "boom")
    panel.caption((0, -3.2), "At the end of the rail", "It carries straight on,", "by up to boom (3 m).")
    return panel


def far_away() -> Panel:
    panel = Panel((130, 365), PIXELS_PER_M)
    player, reaching_m = (23.0, 0.0), REACHING_SHARE * DISTANCE_M
    panel.line([(0, 2.2), (0, -3.6)], GREY, 4)
    panel.line([(0, 0), (BOOM_M, 0)], BRICK, 2)
    panel.line([(BOOM_M, 0), player], GREY, 1, DASHED)
    camera(panel, (BOOM_M, 0), player)
    panel.measure((0, 0.9), (BOOM_M, 0.9), (BOOM_M / 2, 1.3), "boom")
    panel.measure((0, -1.4), (reaching_m, -1.4), (reaching_m + 0.4, -1.6), "3 × distance (12 m)", "start")
    panel.measure((0, -2.8), (ZOOM_FROM_M, -2.8), (ZOOM_FROM_M + 0.4, -3), "zoom_from (20 m)", "start")
    panel.caption(
        (11.5, -4.8),
        "Far from the rail",
        "Beyond 3 × distance, the boom reaches out toward the player.",
        "Beyond zoom_from, the lens also zooms in.",
    )
    return panel


def main() -> None:
    save("rail-settings.svg", 510, [clear_of_the_rail(), close_to_the_rail(), at_the_end(), far_away()])


if __name__ == "__main__":
    main()
