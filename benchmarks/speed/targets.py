"""The work that has a target, and the common name."""

import math
from functools import partial

from . import model
from .aider import run_aider
from .repositories import DJANGO_NAME
from .trials import UNATTENDED, Bench, Line, Measure, Row, Trial, Work

COMMON_NAME = "max_length"
BATCH = [model.prose_ticket(10 + n) for n in range(20)]


def impact(size: str, name: str, trial: Trial) -> Measure:
    return trial.paramwright("impact", name, "--repo", trial.repo(size))


def rename(size: str, name: str, trial: Trial) -> Measure:
    return trial.paramwright("rename", name, "upper_bound", "--repo", trial.repo(size), *UNATTENDED)


def within(title: str, work: Work, times_t: float, megabytes: float = math.inf) -> Row:
    target = f"{times_t:g} T" + (f", {megabytes:g} MB" if megabytes < math.inf else "")

    def row(bench: Bench) -> list[Line]:
        [found] = bench.measure(work)
        met = found.ended == "done" and found.times_t <= times_t and found.megabytes < megabytes
        return [Line(title, found, target, met)]

    return row


def against(title: str, ours: Measure, other: Line, share: float) -> list[Line]:
    ratio = ours.seconds / other.measure.seconds
    met = ours.ended == other.measure.ended == "done" and ratio <= share
    return [other, Line(title, ours, f"{share:.2f} of the line above: {ratio:.2f}", met)]


def prose(bench: Bench) -> list[Line]:
    title, work = "a prose ticket, instant model", partial(_singly, BATCH[:1], 0)
    if not bench.aider:
        return [Line(title, bench.measure(work)[0], "not compared: give --aider")]
    ours, theirs = bench.measure(work, partial(run_aider, program=bench.aider))
    return against(title, ours, Line("aider, the same ticket", theirs), 1 / 3)


def batch(bench: Bench) -> list[Line]:
    singly, together = bench.measure(partial(_singly, BATCH, 1), _together, once=True)
    return against(
        "`batch` of the same 20", together, Line("20 single runs, 1 s model", singly), 0.25
    )


def common_name(bench: Bench) -> list[Line]:
    works = (partial(work, "django", COMMON_NAME) for work in (impact, rename))
    listed, renamed = bench.measure(*works, once=True)
    return [
        Line(f"`impact {COMMON_NAME}`, Django", listed),
        Line(f"`rename {COMMON_NAME}`, Django", renamed),
    ]


def _singly(tickets: list[str], delay: float, trial: Trial) -> Measure:
    options = ("--repo", trial.repo("small"), *UNATTENDED)
    with model.serving(trial) as server:
        model.solve_tickets(server, delay)
        runs = [trial.paramwright("run", ticket, *options) for ticket in tickets]
    ended = ", ".join(sorted({run.ended for run in runs}))
    return Measure(sum(run.seconds for run in runs), max(run.megabytes for run in runs), ended)


def _together(trial: Trial) -> Measure:
    with model.serving(trial) as server:
        model.solve_tickets(server, delay=1)
        return trial.paramwright("batch", *BATCH, "--repo", trial.repo("small"), *UNATTENDED)


ROWS: dict[str, Row] = {
    "targets/help": within("`--help`", lambda trial: trial.paramwright("--help"), 0.35),
    "targets/impact": within("`impact`, 2,000 files", partial(impact, "2000", DJANGO_NAME), 0.7),
    "targets/change-2000": within("a rename, 2,000 files", partial(rename, "2000", DJANGO_NAME), 2),
    "targets/change-20000": within(
        "a rename, 20,000 files", partial(rename, "20000", DJANGO_NAME), 4, megabytes=300
    ),
    "targets/prose": prose,
    "targets/batch": batch,
    "targets/common-name": common_name,
}
