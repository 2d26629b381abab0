"""Shapes for the manual's diagrams of settings. Points are in metres, with y upward."""

import math
from pathlib import Path

Point = tuple[float, float]

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
DARK, GREY, SAND, BRICK, BLUE = "#3d4452", "#a3968a", "#d2b48a", "#c4623c", "#0d7a94"
DASHED = 'stroke-dasharray="5 4"'
TICK_PIXELS = 4


class Panel:
    """One part of a diagram, drawn to scale about an origin that is given in pixels."""

    def __init__(self, origin: Point, pixels_per_m: float) -> None:
        self.origin, self.pixels_per_m = origin, pixels_per_m
        self.shapes: list[str] = []

    def pixels(self, point: Point) -> Point:
        x, y = self.origin[0] + point[0] * self.pixels_per_m, self.origin[1] - point[1] * self.pixels_per_m
        return round(x, 1), round(y, 1)

    def corners(self, points: list[Point]) -> str:
        return " ".join(f"{x},{y}" for x, y in map(self.pixels, points))

    def line(self, points: list[Point], color: str, width: float = 1.5, style: str = "") -> None:
        stroke = f'stroke="{color}" stroke-width="{width}"'
        self.shapes.append(f'<polyline points="{self.corners(points)}" fill="none" {stroke} {style}/>')

    def polygon(self, points: list[Point], color: str, opacity: float = 1) -> None:
        self.shapes.append(f'<polygon points="{self.corners(points)}" fill="{color}" fill-opacity="{opacity}"/>')

    def box(self, low: Point, high: Point, color: str) -> None:
        self.polygon([low, (high[0], low[1]), high, (low[0], high[1])], color)

    def capsule(self, feet: Point, width_m: float, height_m: float, style: str) -> None:
        x, y = self.pixels((feet[0] - width_m / 2, feet[1] + height_m))
        width, height = width_m * self.pixels_per_m, height_m * self.pixels_per_m
        size = f'width="{width:.1f}" height="{height:.1f}" rx="{width / 2:.1f}"'
        self.shapes.append(f'<rect x="{x}" y="{y}" {size} {style}/>')

    def circle(self, middle: Point, radius_m: float, style: str) -> None:
        self.capsule((middle[0], middle[1] - radius_m), 2 * radius_m, 2 * radius_m, style)

    def words(self, base: Point, text: str, anchor: str = "middle", color: str = DARK) -> None:
        x, y = self.pixels(base)
        self.shapes.append(f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{color}">{text}</text>')

    def measure(self, start: Point, end: Point, base: Point, text: str, anchor: str = "middle") -> None:
        """A line with a tick at each end, and its label at `base`."""
        share = TICK_PIXELS / self.pixels_per_m / math.dist(start, end)
        across_x, across_y = (start[1] - end[1]) * share, (end[0] - start[0]) * share
        self.line([start, end], BLUE)
        for x, y in (start, end):
            self.line([(x - across_x, y - across_y), (x + across_x, y + across_y)], BLUE)
        self.words(base, text, anchor, BLUE)

    def caption(self, base: Point, *lines: str) -> None:
        """Centred lines of text, of which the first is bold."""
        for index, text in enumerate(lines):
            styled = text if index else f'<tspan font-weight="bold">{text}</tspan>'
            self.words((base[0], base[1] - 17 * index / self.pixels_per_m), styled)


def save(name: str, height: int, panels: list[Panel]) -> None:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 {height}"'
    lines = [f'{head} font-family="sans-serif" font-size="13">', f'<rect width="720" height="{height}" fill="#fff"/>']
    (IMAGES / name).write_text("\n".join([*lines, *("".join(panel.shapes) for panel in panels), "</svg>", ""]))
