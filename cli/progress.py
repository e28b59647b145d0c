"""Following a run node by node, subgraphs included.

These are callbacks because streaming subgraphs moves the nodes to worker threads, where Ctrl-C
would wait for a model call or a test suite to end.
"""

from typing import Any, Self
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler

from ..state import Step
from ..state.run import Update
from .terminal import brief, tell
from .views import tally


class Watcher(BaseCallbackHandler):
    """Hears each node start and finish, and shows nothing."""

    def __init__(self) -> None:
        self.nodes_done = 0
        self._running: dict[UUID, list[str]] = {}

    def started(self, path: list[str]) -> None:
        """`path` names the node, after the subgraph that it is in."""

    def finished(self, path: list[str], update: Update) -> None: ...

    def on_chain_start(
        self,
        serialized: Any,
        inputs: Any,
        *,
        run_id: UUID,
        tags: list[str] | None = None,
        metadata: dict[str, Any] | None = None,
        **_: Any,
    ) -> None:
        if metadata and any(tag.startswith("graph:step:") for tag in tags or []):
            path = [part.split(":")[0] for part in metadata["langgraph_checkpoint_ns"].split("|")]
            if path[-1] != "__start__":
                self._running[run_id] = path
                self.started(path)

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **_: Any) -> None:
        if path := self._running.pop(run_id, None):
            self.nodes_done += 1
            self.finished(path, outputs if isinstance(outputs, dict) else {})


class Progress(Watcher):
    """A line on stderr for each node and each step of the model, and a spinner in a terminal."""

    def __init__(self, run_id: str = "") -> None:
        """The id is shown once a node is done, because bad input leaves no run behind."""
        super().__init__()
        self._run_id, self._said = run_id, ""
        self._spinner = None
        if tell.is_terminal:
            from rich.console import Console

            self._spinner = Console(stderr=True).status("")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_spinner()

    def started(self, path: list[str]) -> None:
        if self._spinner:
            self._spinner.update(" › ".join(path))
            self._spinner.start()

    def finished(self, path: list[str], update: Update) -> None:
        self._stop_spinner()
        if self._run_id and self.nodes_done == 1:
            tell((f"Run {self._run_id}", "dim"))
        match path:
            case [*_, loop, "think"] if update.get("steps"):
                step: Step = update["steps"][-1]
                self._line((f"  {loop} › think  ", "dim"), step.fault or step.thought)
            case [*_, loop, "act"] if update.get("steps"):
                for call in update["steps"][-1].calls:
                    action = f"{call.name} {brief(call.arguments, 45)}"
                    label = (f"  {loop} › act    ", "red" if call.failed else "dim")
                    self._line(label, " → ".join(filter(None, [action, call.observation])))
            case [node]:
                text, fine = _summary(node, update)
                text, self._said = "" if text == self._said else text, text
                label = f"{'✓' if fine else '!'} {node}".ljust(19 if text else 0)
                self._line((label, "green" if fine else "yellow"), text)

    def _line(self, label: tuple[str, str], text: str) -> None:
        tell(label, brief(text, tell.width - len(label[0])))

    def _stop_spinner(self) -> None:
        if self._spinner:
            self._spinner.stop()


def _summary(node: str, update: Update) -> tuple[str, bool]:
    """What a node found, and whether that is good news."""
    match node, update:
        case ("stop", _) | (_, {"status": "failed"}):
            return "", False
        case "load_ticket", {"source": ticket}:
            return ticket.title, True
        case "requirements", {"doubts": [doubt, *_]}:
            return doubt, False
        case "plan" | "replan" | "requirements", {"plan": plan}:
            return "; ".join(map(str, plan.changes)), True
        case "impact", {"ledger": ledger}:
            return tally(ledger, fates=False), True
        case "draft", {"ledger": ledger}:
            return tally(ledger), True
        case "verify", {"report": report}:
            return report.reason, report.verified
        case "check_deviation", {"deviations": [deviation, *_]}:
            return deviation, False
        case "open_pr", _:
            return update.get("pull_request_url") or update.get("branch") or "", True
    return "", True
