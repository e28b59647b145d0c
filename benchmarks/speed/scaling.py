"""Ten times the work may cost at most ten times the time, memory and store size."""

from collections.abc import Callable
from functools import partial

from . import model
from .features import run_batch
from .repositories import DJANGO_NAME, SYNTHETIC_NAME
from .targets import rename
from .trials import Bench, Line, Measure, Row, Trial


def files(count: int, trial: Trial) -> Measure:
    return rename(str(count), DJANGO_NAME, trial)


def sites(count: int, trial: Trial) -> Measure:
    return rename(f"sites-{count}", SYNTHETIC_NAME, trial)


def steps(count: int, trial: Trial) -> Measure:
    limits = ("--max-steps", count, "--max-tokens", 10**9)
    with model.serving(trial) as server:
        model.answer_question(server, count)
        return trial.paramwright("ask", model.QUESTION, "--repo", trial.repo("small"), *limits)


def saved_runs(count: int, trial: Trial) -> Measure:
    """One more run, in a store that holds that many."""
    earlier = run_batch(trial, trial.repo("small"), count=count)
    return rename("small", model.NAME, trial) if earlier.ended == "done" else earlier


def tenfold(work: Callable[[int, Trial], Measure], count: int, bench: Bench) -> list[Line]:
    few, many = bench.measure(partial(work, count), partial(work, 10 * count), once=True)
    growth = (
        many.seconds / few.seconds,
        many.megabytes / few.megabytes,
        many.store_kilobytes / max(few.store_kilobytes, 1),
    )
    target = "10 times the line above: time {:.1f}, memory {:.1f}, store {:.1f}".format(*growth)
    met = few.ended == many.ended == "done" and max(growth) <= 10
    what = work.__name__.replace("_", " ")
    return [Line(f"{count:,} {what}", few), Line(f"{10 * count:,} {what}", many, target, met)]


ROWS: dict[str, Row] = {
    "scaling/files": partial(tenfold, files, 2000),
    "scaling/sites": partial(tenfold, sites, 200),
    "scaling/steps": partial(tenfold, steps, 20),
    "scaling/saved-runs": partial(tenfold, saved_runs, 10),
}
