"""The parts that screens are made of: plan, ledger, diff, steps and result."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rich.cells import cell_len

from ..state import Plan, Question, Site, Step, Usage
from ..state.run import RunOutput
from .fitting import Part, cut, padded
from .terminal import Output, brief, briefs, counted, say

FATE_STYLES = {"edited": "green", "skipped": "bold", "open": "yellow"}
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


def model_use(usage: Usage) -> str:
    return f"{counted(usage['calls'], 'model call')}, {counted(usage['tokens'], 'token')}"


def spending(usage: Usage, seconds: float) -> str:
    return f"{model_use(usage)}, {seconds:.1f} s"


def show_plan(plan: Plan, write: Output = say) -> None:
    if not (plan.changes or plan.steps):
        return
    _section("Plan", write)
    for change in plan.changes:
        write.prose("  ", (str(change), "cyan"), indent=4)
    for reason in plan.reasons:
        write.prose(f"  {reason}", indent=4)
    for number, step in enumerate(plan.steps, 1):
        write.prose(f"  {number}. {step}", indent=5)
    if plan.files:
        write.prose(f"  Other files: {', '.join(plan.files)}", indent=4)


def show_ledger(sites: list[Site], write: Output = say) -> None:
    """Sites that share a fate and a reason are listed together, and the open ones come last."""
    if not sites:
        return
    _section(f"Ledger ({tally(sites)})", write)
    width = write.width
    places = briefs((f"{site.path}:{site.line}" for site in sites), 500)
    texts = briefs((site.text for site in sites), width)
    column = min(max(map(cell_len, places)), width * 2 // 5)
    groups = defaultdict[tuple[str, str], list[str]](list)
    for site, place, text in zip(sites, places, texts, strict=True):
        is_routine = site.fate == "edited" and site.decided_by == "code"
        head = f"{site.id:>6}  {padded(place, column)}  "
        row = head + cut(text, max(width - cell_len(head), 20))
        groups[site.fate, "" if is_routine else site.reason].append(row)
    for fate, reason in sorted(groups, key=lambda group: list(FATE_STYLES).index(group[0])):
        heading = (f"  {fate.capitalize()}", FATE_STYLES[fate])
        write.prose(heading, f": {brief(reason, 300)}" if reason else "", indent=4)
        write(("\n".join(groups[fate, reason]), "dim" if fate == "skipped" else ""))


def show_diff(diff: str, write: Output = say) -> None:
    if diff:
        write()
        write(*_coloured(diff.split("\n")))


def show_steps(steps: Iterable[Step], write: Output = say) -> None:
    for step in steps:
        _section(f"Step {step.number} ({step.role}, {counted(step.tokens, 'token')})", write)
        _labelled("Thought", step.thought, "cyan", write)
        if step.fault:
            _labelled("Observation", step.fault, "red", write)
        for call in step.calls:
            _labelled("Action", f"{call.name} {call.arguments}", "yellow", write)
            if call.observation is not None:
                _labelled("Observation", call.observation, "red" if call.failed else "green", write)


def show_question(question: Question, write: Output = say) -> None:
    if question.plan:
        show_plan(question.plan, write)
    show_ledger(question.ledger, write)
    show_diff(question.diff, write)
    write()
    _show_notes(question.notes, write)
    write.prose((question.text, "bold"), indent=0)


def show_result(output: RunOutput) -> None:
    say()
    _show_notes(output.notes, say)
    for site in output.open_sites:
        place = f"{brief(site['path'], 500)}:{site['line']}"
        say.prose(("Open: ", "yellow"), f"site {site['id']}, {place}, {site['reason']}")
    if output.status != "done":
        say.prose(("Failed: ", "red"), output.message)
        return
    verdict = ("Verified: ", "green") if output.verified else ("Not verified: ", "yellow")
    say.prose(verdict, output.verification)
    for label, name in [("Branch: ", output.branch), ("Pull request: ", output.pull_request_url)]:
        if name and name not in output.message:
            say((label, "bold"), name)
    say.prose(("Done. ", "green"), output.message)


def _show_notes(notes: list[str], write: Output) -> None:
    for note in notes:
        write.prose(("Note: ", "yellow"), note)


def _section(title: str, write: Output) -> None:
    write()
    write((title, "bold"))


def _labelled(label: str, text: str, style: str, write: Output) -> None:
    # The indent keeps a text from passing for the next label.
    write((f"  {label}: ", style), text.replace("\n", "\n      "))


def _coloured(lines: list[str]) -> Iterable[Part]:
    for number, line in enumerate(lines):
        if number:
            yield "\n"
        header = line.startswith(("--- a/", "+++ b/"))
        yield line, "bold" if header else {"+": "green", "-": "red", "@": "cyan"}.get(line[:1], "")
