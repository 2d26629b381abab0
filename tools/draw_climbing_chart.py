"""Draws docs/images/climbing-chart.svg: the heights and gaps that a level is built to, to scale."""

from pathlib import Path

PIXELS_PER_M = 40
OUT = Path(__file__).resolve().parents[1] / "docs" / "images" / "climbing-chart.svg"
# Each with its colour and two lines of words.
WALLS = [
    (0.4, "#d2b48a", "is stepped on", "0.4 m"),
    (1.3, "#7fa355", "is vaulted, if thin", "1.3 m"),
    (2.0, "#2f8f8a", "is mantled", "2 m"),
    (3.2, "#c4623c", "is caught", "3.2 m"),
    (3.6, "#3d4452", "is out of reach", "from 3.6 m"),
]
GAPS = [
    (3.4, "#7fa355", "3.4 m is jumped at a run"),
    (4.6, "#2f8f8a", "4.6 m is caught at a run"),
    (7.3, "#c4623c", "7.3 m is caught at a sprint"),
    (10.0, "#3d4452", "10 m is out of reach"),
]


def block(left_m: float, top_m: float, width_m: float, height_m: float, color: str, round_m: float = 0) -> str:
    x, y, width, height, rx = (round(it * PIXELS_PER_M) for it in (left_m, top_m, width_m, height_m, round_m))
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rx}" fill="{color}"/>'


def words(middle_m: float, base_m: float, text: str) -> str:
    return f'<text x="{middle_m * PIXELS_PER_M:.0f}" y="{base_m * PIXELS_PER_M:.0f}">{text}</text>'


def main() -> None:
    shapes = [
        block(0, 0, 18, 9, "#fff"),
        block(0.3, 4.4, 17.4, 0.08, "#a3968a"),
        block(0.9, 2.6, 0.6, 1.8, "#888", 0.3),
    ]
    for index, (height_m, color, deed, label) in enumerate(WALLS):
        middle_m, width_m = 3.4 + 3.15 * index, 0.3 if "thin" in deed else 2
        shapes.append(block(middle_m - width_m / 2, 4.4 - height_m, width_m, height_m, color))
        shapes += [words(middle_m, 4.2 - height_m, label), words(middle_m, 4.95, deed)]
    for index, (gap_m, color, label) in enumerate(GAPS):
        top_m = 5.7 + 0.8 * index
        shapes += [block(0.3, top_m, 1.7, 0.5, "#a3968a"), block(2 + gap_m, top_m, 15.7 - gap_m, 0.5, color)]
        shapes.append(f'<g fill="#fff">{words(14.85, top_m + 0.38, label)}</g>')
    style = 'font-family="sans-serif" font-size="15" text-anchor="middle"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 360" {style}>', *shapes, "</svg>", ""]
    OUT.write_text("\n".join(lines))


if __name__ == "__main__":
    main()
