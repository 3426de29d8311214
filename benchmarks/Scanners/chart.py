#!/usr/bin/env python3
"""Draws the whole programs' speed-ups from the benchmark's JSON report.

usage: chart.py REPORT.json > docs/scanners.svg
"""

import json
import math
import sys
from xml.sax.saxutils import escape

WAYS = {"memref": ("joinir on memrefs", "#1f6fb2"),
        "plugin": ("C with the plugin", "#e08a1e")}
ONE, DOUBLING, ROW, TOP = 260, 90, 24, 44


def across(ratio: float) -> float:
    return round(ONE + DOUBLING * math.log2(ratio), 1)


def main() -> None:
    with open(sys.argv[1]) as report:
        runs = [run for run in json.load(report)["benchmarks"]
                if run["name"].startswith(("tuned/", "second/", "third/",
                                           "fourth/"))]
    bottom = TOP + ROW * len(runs)
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="680" '
          f'height="{bottom + 24}" font-family="sans-serif" font-size="12">\n'
          '<rect width="100%" height="100%" fill="white"/>')
    for ratio in (1, 2, 4, 8, 16):
        print(f'<path d="M{across(ratio)} {TOP - 6}V{bottom}" stroke="#ccc"/>'
              f'<text x="{across(ratio) - 6}" y="{bottom + 14}">{ratio}x'
              '</text>')
    for row, run in enumerate(runs):
        name = escape(" on ".join(run["name"].split("/")[1:3]))
        print(f'<text x="8" y="{TOP + ROW * row + 12}">{name}</text>')
    for index, (way, (title, colour)) in enumerate(WAYS.items()):
        bars = "".join(f"M{ONE} {TOP + ROW * row + 4 + 9 * index}"
                       f"H{across(run[way])}" for row, run in enumerate(runs))
        print(f'<path d="{bars}" stroke="{colour}" stroke-width="8"/>'
              f'<text x="{ONE + 160 * index}" y="22" fill="{colour}">{title}'
              '</text>')
    print("</svg>")


if __name__ == "__main__":
    main()
