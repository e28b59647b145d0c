"""One measurement, in a data folder of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from .repositories import repository

PROGRAMS = Path(sys.executable).parent
UNATTENDED = ("--yes", "--no-checks", "--no-pr")
ENDINGS = {0: "done", 1: "failed", 2: "refused", 3: "needs_input"}


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    ended: str
    output: str = ""
    store_kilobytes: float = 0
    times_t: float = 0

    @property
    def run_id(self) -> str:
        return json.loads(self.output)["run_id"]


@dataclass(frozen=True)
class Bench:
    folder: Path
    repeat: int
    aider: Path | None
    verbose: bool

    def measure(self, *works: Work, once: bool = False) -> list[Measure]:
        """Each work's medians. The works take turns, so a change in load moves them all."""
        rounds = [[self._try(work) for work in works] for _ in range(1 if once else self.repeat)]
        return [_medians(found) for found in zip(*rounds, strict=True)]

    @contextmanager
    def trial(self) -> Iterator[Trial]:
        with TemporaryDirectory() as name:
            trial = Trial(self, Path(name))
            trial.t = trial.command(sys.executable, "-c", "import langgraph.graph").seconds
            yield trial

    def _try(self, work: Work) -> Measure:
        with self.trial() as trial:
            found = trial.in_t(work(trial))
            stored = sum(path.stat().st_size for path in trial.home.rglob("*") if path.is_file())
        return found._replace(store_kilobytes=stored / 1024)


def _medians(found: tuple[Measure, ...]) -> Measure:
    return Measure(
        seconds=median(each.seconds for each in found),
        megabytes=median(each.megabytes for each in found),
        ended=", ".join(sorted({each.ended for each in found})),
        store_kilobytes=median(each.store_kilobytes for each in found),
        times_t=median(each.times_t for each in found),
    )


@dataclass
class Trial:
    bench: Bench
    scratch: Path
    variables: dict[str, str] = field(default_factory=dict)
    t: float = 0
    """T, taken just before the trial."""

    @property
    def home(self) -> Path:
        return self.scratch / "data"

    @property
    def environment(self) -> dict[str, str]:
        """None of the user's tokens, models or tracing, so nothing leaves the machine."""
        own = {"PATH": os.environ["PATH"], "HOME": str(self.scratch), "LANG": "C.UTF-8"}
        return own | {"PARAMWRIGHT_HOME": str(self.home)} | self.variables

    def in_t(self, found: Measure) -> Measure:
        return found._replace(times_t=found.seconds / self.t)

    def repo(self, name: str) -> Path:
        return repository(self.bench.folder, name)

    def paramwright(self, *arguments: object) -> Measure:
        return self.command(PROGRAMS / "paramwright", *arguments)

    def command(self, *words: object, folder: Path | None = None) -> Measure:
        figures = self.scratch / "figures"
        stopwatch = [sys.executable, "-I", "-S", Path(__file__).with_name("stopwatch.py"), figures]
        done = subprocess.run(
            [*stopwatch, *map(str, words)],
            cwd=folder or self.scratch,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        )
        seconds, kilobytes, status = figures.read_text().split()
        if status != "0" and self.bench.verbose:
            print(done.stderr[-1500:], done.stdout[-1500:], file=sys.stderr)
        ended = ENDINGS.get(int(status), f"exit {status}")
        return Measure(float(seconds), int(kilobytes) / 1024, ended, done.stdout)


class Line(NamedTuple):
    """A line of the report."""

    work: str
    measure: Measure
    target: str = ""
    met: bool | None = None


Work = Callable[[Trial], Measure]
Row = Callable[[Bench], list[Line]]
