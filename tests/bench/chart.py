#!/usr/bin/env python3
"""Draws docs/images/speed.svg from the rows of docs/performance.md that have a peer and a target."""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
ROW, TOP, ONE, PER_DOUBLING, WIDTH = 20, 46, 480, 56, 830


def rows():
    for line in (DOCS / "performance.md").read_text().splitlines():
        cells = [cell.strip(" *").replace("`", "") for cell in line.split("|")[1:-1]]
        if len(cells) == 6 and all(re.fullmatch(r"[\d.]+", cell) for cell in cells[3:5]):
            peer = re.sub(r" [\d.,]+ \S+$", "", cells[2])
            yield f"{cells[0]}, against {peer}", float(cells[3]), float(cells[4])


def x_of(ratio):
    return round(ONE + PER_DOUBLING * math.log2(ratio))


def text(x, y, words, anchor):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


bars = list(rows())
height = TOP + ROW * len(bars) + 10
svg = [
    f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="11">',
    f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
    text(WIDTH - 10, 16, "Times as fast as the peer. A black mark is the target, and an orange bar misses it.", "end"),
]
for ratio in (1, 2, 4, 8, 16, 32):
    svg.append(f'<rect x="{x_of(ratio)}" y="{TOP - 4}" width="1" height="{height - TOP}" fill="#ddd"/>')
    svg.append(text(x_of(ratio), TOP - 9, f"{ratio}×", "middle"))
for index, (work, ratio, target) in enumerate(bars):
    y = TOP + ROW * index
    left, right = sorted((ONE, x_of(ratio)))
    colour = "#2f7fc1" if ratio >= target else "#e08a1e"
    svg.append(text(ONE - 66, y + 11, work, "end"))
    svg.append(f'<rect x="{left}" y="{y}" width="{max(right - left, 1)}" height="14" fill="{colour}"/>')
    svg.append(f'<rect x="{x_of(target)}" y="{y - 2}" width="2" height="18" fill="black"/>')
    svg.append(text(max(right, x_of(target)) + 6, y + 11, f"{ratio:g}", "start"))
(DOCS / "images" / "speed.svg").write_text("\n".join(svg) + "\n</svg>\n")
