"""Time Paramwright against T, the time of `python -c "import langgraph.graph"`."""

import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from ..tables import heading, row
from . import scaling, targets
from .features import INTERFACES, measure_features
from .trials import Bench, Line, Measure

ROWS = targets.ROWS | scaling.ROWS
SIZES = ("small", "django", "django-x10")
FEATURE_ROWS = [f"features/{size}/{interface}" for size in SIZES for interface in INTERFACES]
COLUMNS = ["Work", "Seconds", "T", "Peak MB", "Store KB", "Ended", "Target", "Met"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the source packages of Django and uvicorn")
    parser.add_argument("rows", nargs="*", default=["*"], help="globs over the rows' names")
    parser.add_argument("--list", action="store_true", help="name the rows, and run none")
    parser.add_argument("--repeat", type=int, default=3, help="trials for each median")
    parser.add_argument("--aider", type=Path, help="the aider program to compare with")
    parser.add_argument("-v", "--verbose", action="store_true", help="show why a run is not done")
    return parser.parse_intermixed_args()


def cells(line: Line) -> list[str]:
    found = line.measure
    times = [f"{found.seconds:.2f}", f"{found.times_t:.2f}"]
    sizes = [f"{found.megabytes:,.0f}", f"{found.store_kilobytes:,.0f}"]
    met = {None: "", True: "yes", False: "**no**"}[line.met]
    return [line.work, *times, *sizes, found.ended, line.target, met]


def show_rows(bench: Bench, names: list[str]) -> bool:
    """Gives whether every run ended done and every target was met."""
    is_good = True
    print(heading(COLUMNS))
    for name in names:
        for line in ROWS[name](bench):
            print(row(cells(line)), flush=True)
            is_good &= line.measure.ended == "done" and line.met is not False
    print()
    return is_good


def show_features(bench: Bench, size: str, interfaces: list[str]) -> bool:
    found = measure_features(bench, size, interfaces)
    print(heading([f"Feature, {size}", *interfaces]))
    for feature, measures in found.items():
        print(row([feature, *(_cell(measures.get(name)) for name in interfaces)]))
    print(flush=True)
    return all(each.ended == "done" for measures in found.values() for each in measures.values())


def _cell(found: Measure | None) -> str:
    if found is None:
        return ""
    ending = "" if found.ended == "done" else f", **{found.ended}**"
    return f"{found.seconds:.2f} s, {found.times_t:.1f} T, {found.megabytes:,.0f} MB{ending}"


def main() -> int:
    arguments = parse_arguments()
    names = [
        name
        for name in [*ROWS, *FEATURE_ROWS]
        if any(fnmatch(name, glob) for glob in arguments.rows)
    ]
    if not names:
        sys.exit("No row fits: --list names them all.")
    if arguments.list:
        print(*names, sep="\n")
        return 0
    aider = arguments.aider and arguments.aider.absolute()
    bench = Bench(arguments.folder.resolve(), max(arguments.repeat, 1), aider, arguments.verbose)
    rows = [name for name in names if name in ROWS]
    results = [show_rows(bench, rows)] if rows else []
    for size in SIZES:
        if interfaces := [each for each in INTERFACES if f"features/{size}/{each}" in names]:
            results.append(show_features(bench, size, interfaces))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
