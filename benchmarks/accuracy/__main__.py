"""Score a change against the commit that a project's maintainers really made."""

import argparse
import os
import sys
from fnmatch import fnmatch
from pathlib import Path

from .cases import Case, check_out, read_cases
from .commands import judge_checkout, score_command
from .drafts import score_draft
from .judging import requirements
from .reports import report_coverage, report_scores


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.accuracy", description=__doc__)
    parser.add_argument("--cases", type=Path, default=Path(__file__).with_name("cases.jsonl"))
    parser.add_argument("--only", default="*", help="a glob over case ids")
    parser.add_argument("--kind", choices=["mechanical", "judgement"])
    parser.add_argument(
        "--without-like", action="store_true", help="only the additions, with no sibling named"
    )
    verbs = parser.add_subparsers(dest="verb", required=True)
    run = verbs.add_parser("run", help="run a command on each case and score it")
    run.add_argument("--timeout", type=float, default=120)
    run.add_argument("command", nargs="+", help="after --; may use {repo}, {ticket} and {spec}")
    draft = verbs.add_parser("draft", help="score the rewriter alone")
    ledger = verbs.add_parser("ledger", help="count the real hunks that have a site")
    for verb in (run, draft, ledger):
        verb.add_argument("-v", "--verbose", action="store_true", help="say what differs")
    verbs.add_parser("validate", help="show what each case requires")
    verbs.add_parser("checkout", help="lay out cases under a folder").add_argument("dir", type=Path)
    verbs.add_parser("judge", help="score cases laid out earlier").add_argument("dir", type=Path)
    return parser.parse_args()


def choose_cases(arguments: argparse.Namespace) -> list[Case]:
    cases = [
        case
        for case in read_cases(arguments.cases)
        if fnmatch(case.id, arguments.only) and arguments.kind in (None, case.kind)
    ]
    if arguments.without_like:
        cases = [case.without_like() for case in cases if case.action == "add"]
    if not cases:
        sys.exit("No case fits these options.")
    if "CLONES" not in os.environ:
        sys.exit("Set CLONES to the folder that holds your clones, each named owner+name.")
    if absent := sorted({case.repo for case in cases if not case.clone.is_dir()}):
        sys.exit(f"There is no clone under $CLONES of: {' '.join(absent)}")
    return cases


def main() -> int:
    arguments = parse_arguments()
    cases, failed = choose_cases(arguments), False
    match arguments.verb:
        case "run":
            scores = (score_command(case, arguments.command, arguments.timeout) for case in cases)
            report_scores(scores, arguments.verbose)
        case "draft":
            report_scores(map(score_draft, cases), arguments.verbose)
        case "ledger":
            report_coverage(cases, arguments.verbose)
        case "validate":
            for case in cases:
                needs = requirements(case)
                failed |= not needs
                print(case.id, "needs:" if needs else "UNUSABLE", *needs, sep="\n    ")
        case "checkout":
            for case in cases:
                print(check_out(case, arguments.dir / case.id))
        case "judge":
            for case in cases:
                faults = judge_checkout(case, arguments.dir / case.id / "repo").faults
                failed |= bool(faults)
                print(case.id, *(faults or ["match"]), sep="\n    ")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
