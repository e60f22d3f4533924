"""The few shapes that the diagrams are drawn with."""

from html import escape

INK, FAINT = "#1c1c1c", "#8a8a8a"
COLOURS = {
    "button": "#b35c00",
    "ground": INK,
    "power": "#d11a1a",
    "red": "#c2185b",
    "green": "#1b7f37",
    "blue": "#1f5fd1",
    "buzzer": "#7a3db8",
    "ring": "#00787a",
}

Point = tuple[float, float]


class Sheet:
    def __init__(self, width: int, height: int, title: str) -> None:
        self._lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif">',
            f"<title>{escape(title)}</title>",
        ]
        self.box((0, 0), (width, height), "white", "none")

    def box(self, corner: Point, size: Point, fill: str, edge: str = INK) -> None:
        place = f'x="{corner[0]:g}" y="{corner[1]:g}" width="{size[0]:g}" height="{size[1]:g}"'
        self._lines.append(f'<rect {place} rx="3" fill="{fill}" stroke="{edge}"/>')

    def dot(self, centre: Point, radius: float, fill: str, edge: str = "none") -> None:
        place = f'cx="{centre[0]:g}" cy="{centre[1]:g}" r="{radius:g}"'
        self._lines.append(f'<circle {place} fill="{fill}" stroke="{edge}"/>')

    def line(self, *points: Point, colour: str = INK, width: float = 2, fill: str = "none") -> None:
        path = " ".join(f"{x:g},{y:g}" for x, y in points)
        pen = f'stroke="{colour}" stroke-width="{width:g}" stroke-linecap="round" stroke-linejoin="round"'
        self._lines.append(f'<polyline points="{path}" fill="{fill}" {pen}/>')

    def text(self, at: Point, words: str, anchor: str = "middle", colour: str = INK, size: int = 13) -> None:
        """`at` is level with the middle of the letters."""
        place = f'x="{at[0]:g}" y="{at[1] + size // 3:g}" text-anchor="{anchor}"'
        self._lines.append(f'<text {place} font-size="{size}" fill="{colour}">{escape(words)}</text>')

    def __str__(self) -> str:
        return "\n".join([*self._lines, "</svg>\n"])
