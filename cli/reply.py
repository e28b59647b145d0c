"""The options of `resume` that answer a run's question."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ..state import BadInput, Question
from .arguments import file_text
from .terminal import redacted


@dataclass(frozen=True)
class Reply:
    approve: Annotated[bool, Option("--approve", help="Approve what the run showed.")] = False
    reject: Annotated[bool, Option("--reject", help="End the run, publishing nothing more.")] = (
        False
    )
    answer: Annotated[
        str | None, Option(metavar="TEXT", help="Answer a question, or give feedback on the plan.")
    ] = None
    take: Annotated[
        list[str] | None, Option(metavar="IDS", help="Make these sites' proposed edits, as 1,4.")
    ] = None
    skip: Annotated[
        list[str] | None, Option(metavar="IDS", help="Leave these sites as they were.")
    ] = None
    edited: Annotated[
        list[str] | None,
        Option(metavar="PATH=FILE", help="Use FILE as the new text of PATH; see `show --file`."),
    ] = None

    @property
    def decides_sites(self) -> bool:
        return bool(self.take or self.skip or self.edited)

    @property
    def needs_question(self) -> bool:
        """A repeated --approve is harmless, but dropping any other reply would go against it."""
        return self.reject or self.answer is not None or self.decides_sites

    def to(self, question: Question) -> dict[str, Any]:
        """The fields of the answer; none where no reply was given."""
        if sum([self.approve or self.decides_sites, self.reject, self.answer is not None]) > 1:
            raise BadInput("Give one of --approve (or decisions on sites), --reject and --answer.")
        if self.reject:
            return {"decision": "reject"}
        if self.answer is not None:
            if not self.answer.strip():
                raise BadInput("--answer needs some text.")
            return {"decision": "feedback", "text": redacted(self.answer)}
        if question.topic == "clarify" and (self.approve or self.decides_sites):
            raise BadInput(f"The run needs --answer TEXT. It asks: {question.text}")
        if self.decides_sites:
            return {"decision": "approve", **self._decisions(question)}
        return {"decision": "approve"} if self.approve else {}

    def _decisions(self, question: Question) -> dict[str, Any]:
        if question.topic != "approve":
            raise BadInput("Sites are decided at the approval, and this run is not there.")
        take, skip = _ids(self.take), _ids(self.skip)
        if unknown := sorted({*take, *skip} - {site.id for site in question.ledger}):
            raise BadInput(f"There is no site {unknown[0]}: `paramwright show` lists them.")
        if both := sorted({*take} & {*skip}):
            raise BadInput(f"Site {both[0]} is both taken and skipped: choose one.")
        files = dict(map(_handed_in, self.edited or []))
        if strange := sorted(files.keys() - {site.path for site in question.ledger}):
            raise BadInput(f"{strange[0]} holds no site: give a path as the ledger spells it.")
        flipped = (s for s in question.ledger if s.id in (skip if s.fate == "edited" else take))
        if clash := [site for site in flipped if site.path in files]:
            raise BadInput(f"--edited replaces {clash[0].path}: edit site {clash[0].id} in it too.")
        return {"take": take, "skip": skip, "files": files}


def _ids(given: list[str] | None) -> list[int]:
    words = re.findall(r"[^,\s]+", ",".join(given or []))
    if given and not (words and all(re.fullmatch("[0-9]{1,9}", word) for word in words)):
        raise BadInput("Sites are given by number, such as --take 1,4.")
    return [int(word) for word in words]


def _handed_in(pair: str) -> tuple[str, str]:
    path, _, file = pair.partition("=")
    if not (path and file):
        raise BadInput("Write --edited PATH=FILE: the path in the repository, then your copy.")
    return path, file_text(Path(file).expanduser())
