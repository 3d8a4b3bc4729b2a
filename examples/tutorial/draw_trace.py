"""Draws the trace of one block as SVG: python draw_trace.py run.json >trace.svg"""

import itertools
import json
import sys
from html import escape
from pathlib import Path

LEFT, COLUMN, ROW, GAP = 56, 80, 66, 6
BOX_WIDTH, BOX_HEIGHT = COLUMN - GAP, 44


def text(x: float, y: float, words: str, anchor: str = "middle", fill: str = "#111") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{fill}">{escape(words)}</text>'


def draw(path: str) -> list[str]:
    events = json.loads(Path(path).read_text())["traceEvents"]
    pipes = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
    tops = {pipe: 16 + ROW * row for row, pipe in enumerate(pipes)}
    calls = [e for e in events if e["ph"] == "X"]
    loops = [list(same) for _, same in itertools.groupby(calls, lambda e: e["args"]["at"])]
    width, height = LEFT + COLUMN * len(loops) + GAP, ROW * len(pipes) + 10

    svg = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        ' font-family="DejaVu Sans, sans-serif" font-size="10">',
        '<marker id="head" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="5" markerHeight="5"'
        ' orient="auto"><path d="M0 0L6 3L0 6z" fill="#b3401a"/></marker>',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for pipe, top in tops.items():
        svg.append(f'<rect y="{top - 6}" width="{width}" height="{ROW - 10}" fill="#f1f2f4"/>')
        svg.append(text(8, top + 26, pipes[pipe], "start"))

    lefts = {}
    for column, loop in enumerate(loops):
        call, left = loop[0], LEFT + COLUMN * column
        top, name = tops[call["tid"]], call["name"].removeprefix("asc_")
        lefts[call["ts"]] = left
        colour = "#fbe3c4" if name.startswith("sync") else "#c9def5"
        svg.append(
            f'<rect x="{left}" y="{top}" width="{BOX_WIDTH}" height="{BOX_HEIGHT}" rx="4"'
            f' fill="{colour}"/>'
        )
        rows = name.replace("copy_", "copy_\n").splitlines()
        rows += [f"{len(loop)} times"] if len(loop) > 1 else []
        for row, words in enumerate(rows):
            svg.append(text(left + BOX_WIDTH / 2, top + 13 + 12 * row, words))
        line = call["args"]["at"].rpartition(":")[2]
        svg.append(text(left + BOX_WIDTH / 2, top + 39, f"line {line}", fill="#555"))

    def left_of(time: int) -> int:
        return int(lefts[max(start for start in lefts if start <= time)])

    ends = {e["id"]: e for e in events if e["ph"] == "f"}
    for start in (e for e in events if e["ph"] == "s"):
        end = ends[start["id"]]
        svg.append(
            f'<path d="M{left_of(start["ts"]) + BOX_WIDTH / 2} {tops[start["tid"]] + BOX_HEIGHT}'
            f'V{tops[end["tid"]] + BOX_HEIGHT / 2}H{left_of(end["ts"])}" fill="none"'
            ' stroke="#b3401a" stroke-width="1.5" marker-end="url(#head)"/>'
        )
    return [*svg, "</svg>"]


if __name__ == "__main__":
    print("\n".join(draw(sys.argv[1])))
