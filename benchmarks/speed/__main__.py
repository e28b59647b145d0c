"""Time Paramwright against T, the time of `python -c "import langgraph.graph"`."""

import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

from ..tables import heading, row
from . import features, scaling, targets
from .trials import Bench, Line

ROWS = targets.ROWS | scaling.ROWS | features.ROWS
COLUMNS = ["Work", "Seconds", "T", "Peak MB", "Store KB", "Ended", "Target", "Met"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the source packages of Django and uvicorn")
    parser.add_argument(
        "rows", nargs="*", default=["targets/*", "scaling/*"], help="globs over the rows' names"
    )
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


def main() -> int:
    arguments = parse_arguments()
    names = [name for name in ROWS if any(fnmatch(name, glob) for glob in arguments.rows)]
    if not names:
        sys.exit("No row fits: `'*' --list` names them all.")
    if arguments.list:
        print(*names, sep="\n")
        return 0
    aider = arguments.aider and arguments.aider.absolute()
    bench = Bench(arguments.folder.resolve(), max(arguments.repeat, 1), aider, arguments.verbose)
    missed = False
    print(heading(COLUMNS))
    for name in names:
        for line in ROWS[name](bench):
            print(row(cells(line)), flush=True)
            missed |= line.met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
