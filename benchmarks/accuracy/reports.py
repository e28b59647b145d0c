"""A line for each case as it ends, and then the figures."""

from collections import Counter
from collections.abc import Iterable
from statistics import median

from ..tables import heading, row
from .cases import Case
from .hunks import coverage
from .judging import Score


def report_scores(scoring: Iterable[Score], verbose: bool) -> None:
    scores = list[Score]()
    for score in scoring:
        scores.append(score)
        print(f"{score.outcome:8}{score.case.id:56}{score.seconds:6.1f} s", flush=True)
        for line in score.stops + score.verdict.faults if verbose else []:
            print(f"        {line[:300]}")
    print(f"\n{heading(['', 'Cases', 'Match', 'Wrong', 'Stopped', 'Docs and tests touched'])}")
    for field in ("action", "language", "kind"):
        for name in sorted({getattr(score.case, field) for score in scores}):
            print(_tally(name, [score for score in scores if getattr(score.case, field) == name]))
    print(_tally("**all**", scores))


def _tally(name: str, scores: list[Score]) -> str:
    n = Counter(score.outcome for score in scores)
    touched = sum(score.verdict.companions_touched for score in scores)
    expected = sum(score.verdict.companions_expected for score in scores)
    return row([name, len(scores), n["match"], n["wrong"], n["stopped"], f"{touched}/{expected}"])


def report_coverage(cases: list[Case], verbose: bool) -> None:
    in_place, elsewhere, missed, open_sites = 0, 0, 0, list[int]()
    for case in cases:
        found = coverage(case)
        in_place += len(found.in_place)
        elsewhere += len(found.elsewhere)
        missed += len(found.missed)
        open_sites.append(found.open_sites)
        print(f"{case.id:56}{len(found.missed):3} missed{found.open_sites:4} open", flush=True)
        for hunk in found.missed if verbose else []:
            print(f"        {hunk.path}:{hunk.lines.start} +{[*hunk.added]} -{[*hunk.removed]}")
    total = in_place + elsewhere + missed
    names = ["Code hunks", "Site in the hunk", "Same edit elsewhere in the file", "Covered"]
    print(f"\n{heading([*names, 'Median open sites'])}")
    print(row([total, in_place, elsewhere, f"{1 - missed / total:.1%}", f"{median(open_sites):g}"]))
