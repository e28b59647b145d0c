"""The parts that screens are made of: plan, ledger, diff, steps and result."""

from collections import Counter
from collections.abc import Callable, Iterable

from ..state import Plan, Question, Site, Step, Usage
from ..state.run import RunOutput
from .terminal import Part, brief, counted, say

Write = Callable[..., None]
"""`say` or `tell`."""

FATE_STYLES = {"edited": "green", "skipped": "dim", "open": "yellow"}
STAGE_STYLES = {
    "done": "green",
    "failed": "red",
    "needs_input": "yellow",
    "interrupted": "yellow",
    "running": "cyan",
}


def tally(sites: list[Site], fates: bool = True) -> str:
    files = counted(len({site.path for site in sites}), "file")
    whole = f"{counted(len(sites), 'site')} in {files}"
    counts = Counter(site.fate for site in sites)
    parts = ", ".join(f"{counts[fate]} {fate}" for fate in FATE_STYLES if counts[fate])
    return f"{whole}: {parts}" if fates and sites else whole


def spending(usage: Usage, seconds: float) -> str:
    calls = counted(usage["calls"], "model call")
    return f"{calls}, {counted(usage['tokens'], 'token')}, {seconds:.1f} s"


def show_plan(plan: Plan, write: Write = say) -> None:
    _section("Plan", write)
    for change in plan.changes:
        write("  ", (str(change), "cyan"))
    for reason in plan.reasons:
        write(f"  {reason}")
    for number, step in enumerate(plan.steps, 1):
        write(f"  {number}. {step}")
    if plan.files:
        write(f"  Other files: {', '.join(plan.files)}")


def show_ledger(sites: list[Site], write: Write = say) -> None:
    if not sites:
        return
    _section(f"Ledger ({tally(sites)})", write)
    places = [f"{brief(site.path, 500)}:{site.line}" for site in sites]
    width = min(40, max(map(len, places)))
    for site, place in zip(sites, places, strict=True):
        fate = (f"{site.fate:<7}", FATE_STYLES[site.fate])
        write(f"{site.id:>4} ", fate, f" {place:<{width}}  {brief(site.text, 70)}")
        if site.fate != "edited" or site.decided_by != "code":
            write((f"{'':13}{brief(site.reason, 300)}", "dim"))


def show_diff(diff: str, write: Write = say) -> None:
    if diff:
        write()
        write(*_coloured(diff.split("\n")))


def show_steps(steps: Iterable[Step], write: Write = say) -> None:
    for step in steps:
        _section(f"Step {step.number} ({step.role}, {counted(step.tokens, 'token')})", write)
        _labelled("Thought", step.thought, "cyan", write)
        if step.fault:
            _labelled("Observation", step.fault, "red", write)
        for call in step.calls:
            _labelled("Action", f"{call.name} {call.arguments}", "yellow", write)
            if call.observation is not None:
                _labelled("Observation", call.observation, "red" if call.failed else "green", write)


def show_question(question: Question, write: Write = say) -> None:
    if question.plan:
        show_plan(question.plan, write)
    show_ledger(question.ledger, write)
    show_diff(question.diff, write)
    write()
    _show_notes(question.notes, write)
    write((question.text, "bold"))


def show_result(output: RunOutput) -> None:
    say()
    _show_notes(output.notes, say)
    for site in output.open_sites:
        place = f"{brief(site['path'], 500)}:{site['line']}"
        say(("Open: ", "yellow"), f"site {site['id']}, {place}, {site['reason']}")
    if output.status != "done":
        say(("Failed: ", "red"), output.message)
        return
    verdict = ("Verified: ", "green") if output.verified else ("Not verified: ", "yellow")
    say(verdict, output.verification)
    if output.branch:
        say(("Branch: ", "bold"), output.branch)
    if output.pull_request_url:
        say(("Pull request: ", "bold"), output.pull_request_url)
    say(("Done. ", "green"), output.message)


def _show_notes(notes: list[str], write: Write) -> None:
    for note in notes:
        write(("Note: ", "yellow"), note)


def _section(title: str, write: Write) -> None:
    write()
    write((title, "bold"))


def _labelled(label: str, text: str, style: str, write: Write) -> None:
    # The indent keeps a text from passing for the next label.
    write((f"  {label}: ", style), text.replace("\n", "\n      "))


def _coloured(lines: list[str]) -> Iterable[Part]:
    for number, line in enumerate(lines):
        if number:
            yield "\n"
        header = line.startswith(("--- a/", "+++ b/"))
        yield line, "bold" if header else {"+": "green", "-": "red", "@": "cyan"}.get(line[:1], "")
