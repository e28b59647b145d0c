"""What `compare` measures, and the file that keeps it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...state import BadInput
from ...state.record import Record
from ..arguments import file_text
from ..terminal import redacted


class Row(NamedTuple):
    name: str
    label: str
    pattern: str = "hybrid"


ROWS = {
    row.name: row
    for row in [
        Row("react", "ReAct", "react"),
        Row("plan-execute", "Plan-and-Execute", "plan-execute"),
        Row("no-draft", "Hybrid without the draft"),
        Row("hybrid", "Hybrid"),
        Row("no-model", "No model"),
    ]
}

Verdict = Literal["success", "wrong", "unverified", "stopped"]


class Trial(Record):
    """One run of one ticket in one row."""

    run_id: str
    row: str
    ticket: str
    model: str | None
    judge: str | None
    """None where the checks judged."""
    verdict: Verdict
    """`wrong` ended done and the judge failed it; `unverified` ended done with nothing proved."""
    message: str
    calls: int
    tokens: int
    seconds: float


class Summary(NamedTuple):
    label: str
    tickets: int
    runs: int
    success: int
    wrong: int
    stopped: int
    calls: float
    tokens: float
    seconds: float


@dataclass
class Results:
    trials: list[Trial]

    @classmethod
    def read(cls, files: list[Path]) -> Results:
        """A run that several of the files hold counts once."""
        return cls(list({t.run_id: t for file in files for t in _trials_in(file)}.values()))

    def write(self, file: Path | None) -> None:
        if file:
            partial = file.with_name(f"{file.name}.partial")
            partial.write_text(json.dumps(redacted(self.as_object()), indent=1) + "\n")
            partial.replace(file)

    def as_object(self) -> dict[str, Any]:
        rows = [summary._asdict() for summary in self.summary()]
        return {"rows": rows, "trials": [trial.model_dump() for trial in self.trials]}

    def summary(self) -> list[Summary]:
        by_row = ((row, [t for t in self.trials if t.row == row.name]) for row in ROWS.values())
        return [_summary(row, trials) for row, trials in by_row if trials]


def _summary(row: Row, trials: list[Trial]) -> Summary:
    from statistics import median

    verdicts = [trial.verdict for trial in trials]
    return Summary(
        label=row.label,
        tickets=len({trial.ticket for trial in trials}),
        runs=len(trials),
        success=verdicts.count("success"),
        wrong=verdicts.count("wrong"),
        stopped=verdicts.count("stopped"),
        calls=median(trial.calls for trial in trials),
        tokens=median(trial.tokens for trial in trials),
        seconds=median(trial.seconds for trial in trials),
    )


def _trials_in(file: Path) -> list[Trial]:
    try:
        return [Trial.model_validate(trial) for trial in json.loads(file_text(file))["trials"]]
    except ValueError, KeyError, TypeError:
        raise BadInput(f"{file} holds no results: give a file from `compare --save`.") from None
