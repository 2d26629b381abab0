"""Draws docs/images/cover-settings.svg: what each of cover's lengths measures, to scale at its default."""

import math

from drawing import BLUE, BRICK, DARK, DASHED, SAND, Panel, save

WIDTH_M, HEIGHT_M = 0.6, 1.8
REACH_M, LOW_M, HIGH_M, COVER_WIDTH_M = 2.5, 0.9, 1.8, 0.6
OPENING_M, LEDGE_M, RECESS_M, SEAM_M = 0.15, 0.25, 0.5, 0.15
GAP_M, DUCK_M, LEAN_M, DASH_M = 0.06, 0.04, 0.6, 3.5
VAULT_DEPTH_M, VAULT_HUMP_M, VAULT_DROP_M = 1.25, 0.35, 2.5
PIXELS_PER_M = 52
BODY, GHOST = f'fill="{DARK}"', f'fill="none" stroke="{DARK}" {DASHED}'


def heights() -> Panel:
    panel = Panel((45, 145), PIXELS_PER_M)
    panel.caption((6.05, 2.35), "What counts as cover, from the side")
    panel.box((-0.6, -0.12), (12.7, 0), SAND)
    panel.capsule((0, 0), WIDTH_M, HEIGHT_M, BODY)
    panel.box((REACH_M, 0), (REACH_M + 0.3, LOW_M), BRICK)
    panel.measure((0, -0.3), (REACH_M, -0.3), (REACH_M / 2, -0.62), "cover_reach")
    panel.measure((3, 0), (3, LOW_M), (3.12, 0.4), "cover_low", "start")
    panel.box((5, 0), (5.3, HIGH_M), BRICK)
    panel.measure((5.5, 0), (5.5, HIGH_M), (5.62, 0.85), "cover_high", "start")
    panel.box((7.6, OPENING_M), (7.9, 1.2), BRICK)
    panel.measure((8.1, 0), (8.1, OPENING_M), (8.22, 0.08), "cover_opening", "start")
    panel.box((11.6, 0), (12.3, 0.6), BRICK)
    panel.box((11.6 + LEDGE_M, 0.55), (12.3, 1.4), BRICK)
    panel.measure((11.6, 0.75), (11.6 + LEDGE_M, 0.75), (11.5, 0.7), "cover_ledge", "end")
    return panel


def widths() -> Panel:
    panel = Panel((45, 270), PIXELS_PER_M)
    panel.caption((6.05, 1.15), "What counts as cover, from above")
    body_y = -GAP_M - WIDTH_M / 2
    panel.box((0.7, 0), (0.7 + COVER_WIDTH_M, 0.3), BRICK)
    panel.measure((0.7, 0.45), (0.7 + COVER_WIDTH_M, 0.45), (1.42, 0.38), "cover_width", "start")
    panel.box((4.2, 0), (5.6, 0.3), BRICK)
    panel.box((5.6 + SEAM_M, 0), (7.4, 0.3), BRICK)
    panel.measure((5.6, 0.45), (5.6 + SEAM_M, 0.45), (5.87, 0.42), "cover_seam", "start")
    panel.polygon([(10, 0), (10.3, RECESS_M), (10.3, 0.8), (9.7, 0.8), (9.7, RECESS_M)], BRICK)
    panel.line([(10, 0), (10.5, 0)], BLUE, 0.7)
    panel.measure((10.5, 0), (10.5, RECESS_M), (10.62, 0.18), "cover_recess", "start")
    for x in (1, 4.9, 10):
        panel.circle((x, body_y), WIDTH_M / 2, BODY)
    return panel


def ducking() -> Panel:
    panel = Panel((175, 460), 90)
    top_m = 1.0
    panel.caption((0, 1.27), "In low cover, from the side")
    panel.box((-1.4, -0.07), (1.4, 0), SAND)
    panel.box((0, 0), (0.25, top_m), BRICK)
    panel.capsule((-GAP_M - WIDTH_M / 2, 0), WIDTH_M, top_m - DUCK_M, BODY)
    for y in (top_m, top_m - DUCK_M):
        panel.line([(-0.7, y), (0, y)], BLUE, 0.7)
    panel.measure((-0.7, top_m - DUCK_M), (-0.7, top_m), (-0.78, top_m - 0.07), "cover_duck", "end")
    panel.measure((-GAP_M, -0.17), (0, -0.17), (0.08, -0.23), "cover_gap", "start")
    return panel


def edges() -> Panel:
    panel = Panel((80, 565), PIXELS_PER_M)
    panel.caption((1.85, 0.85), "At an edge, from above")
    body = (-WIDTH_M / 2, -GAP_M - WIDTH_M / 2)
    panel.box((-1.1, 0), (0, 0.3), BRICK)
    panel.box((DASH_M, 0), (DASH_M + 1.1, 0.3), BRICK)
    panel.measure((0, 0.15), (DASH_M, 0.15), (DASH_M / 2, 0.27), "cover_dash")
    panel.circle(body, WIDTH_M / 2, BODY)
    panel.circle((body[0] + LEAN_M, body[1]), WIDTH_M / 2, GHOST)
    panel.measure((body[0], -0.85), (body[0] + LEAN_M, -0.85), (0.42, -0.92), "cover_lean", "start")
    return panel


def vaulting() -> Panel:
    panel = Panel((500, 485), PIXELS_PER_M)
    panel.caption((0.9, 2.68), "A vault, from the side")
    panel.box((-1.9, -0.12), (VAULT_DEPTH_M, 0), SAND)
    panel.box((VAULT_DEPTH_M - 0.12, -VAULT_DROP_M), (VAULT_DEPTH_M, -0.1), SAND)
    panel.box((VAULT_DEPTH_M - 0.12, -VAULT_DROP_M - 0.12), (3.7, -VAULT_DROP_M), SAND)
    shares = [index / 16 for index in range(17)]
    top = [(VAULT_DEPTH_M * it, LOW_M + VAULT_HUMP_M * math.sin(math.pi * it)) for it in shares]
    panel.polygon([(0, 0), *top, (VAULT_DEPTH_M, 0)], BRICK)
    panel.capsule((-GAP_M - WIDTH_M / 2, 0), WIDTH_M, LOW_M - DUCK_M, BODY)
    panel.measure((0, 1.55), (VAULT_DEPTH_M, 1.55), (VAULT_DEPTH_M / 2, 1.7), "vault_depth")
    panel.line([(VAULT_DEPTH_M / 2, LOW_M + VAULT_HUMP_M), (1.5, LOW_M + VAULT_HUMP_M)], BLUE, 0.7)
    panel.measure((1.5, LOW_M), (1.5, LOW_M + VAULT_HUMP_M), (1.62, 1), "vault_hump", "start")
    panel.measure((1.5, 0), (1.5, -VAULT_DROP_M), (1.62, -1.3), "vault_drop", "start")
    return panel


def main() -> None:
    save("cover-settings.svg", 635, [heights(), widths(), ducking(), edges(), vaulting()])


if __name__ == "__main__":
    main()
