"""The pull request's description. Only the part between our markers is ever rewritten."""

from collections import Counter
from collections.abc import Iterable

from ...state import Site, Ticket
from ...state.run import RunState
from ..code.tree import Tree
from ..services.secrets import redact
from .inert import block, code, prose

BODY_BYTES = 60_000
"""GitHub takes 65,536 characters and does not say how it counts them. The others take more."""
START, END = "<!-- paramwright -->", "<!-- end paramwright -->"

# Together these stay under the limit, and the checks' output gets what is left.
_LIST_BYTES = 3_000
_SITES_BYTES = 22_000
_TICKET_BYTES = 12_000
_TEMPLATE_BYTES = 8_000
_OUTPUT_BYTES = 6_000

_TEMPLATES = [
    *(f"{folder}pull_request_template.md" for folder in (".github/", ".gitea/", "", "docs/")),
    ".gitlab/merge_request_templates/default.md",
]


def new_body(state: RunState, tree: Tree) -> str:
    template = f"\n\n{text}" if (text := _template(tree)) else ""
    return _report(state, BODY_BYTES - len(template.encode())) + template


def updated_body(state: RunState, body: str) -> str:
    """Keeps what people added around our part. One without the markers is wholly theirs."""
    before, _, rest = body.partition(START)
    _, found, after = rest.partition(END)
    if not found:
        return body
    return before + _report(state, BODY_BYTES - len((before + after).encode())) + after


def _report(state: RunState, size: int) -> str:
    # A model that has read a restricted comment may repeat it in its own words.
    discreet = any(comment.restricted for comment in state.source.comments)
    plan = state.plan
    told = [] if discreet else [*plan.steps, state.summary]
    sections = {
        "Verification": _verification(state),
        "Plan": _bullets([*(code(str(c)) for c in plan.changes), *_lines(*plan.reasons, *told)]),
        "Sites": _sites(state.ledger, discreet),
        "Notes": _bullets(_lines(*state.notes)),
        "Ticket": _ticket(state.source),
    }
    parts = [START, *(f"### {title}\n\n{text}" for title, text in sections.items() if text)]
    room = min(_OUTPUT_BYTES, size - len("\n\n".join(parts).encode()) - 200)
    if state.report.output.strip() and room > 0:
        output = block(state.report.output, room, keep_end=True)
        parts.append(_folded("Output of the checks", output))
    return "\n\n".join([*parts, END])


def _verification(state: RunState) -> str:
    report = state.report
    verdict = "Verified" if state.verified else "Not verified"
    facts = [f"Check: {code(command)}" for command in report.commands]
    if report.exercised is not None:
        facts.append(f"{'A' if report.exercised else 'No'} test exercises the new parameter.")
    facts += [f"The checks were not shown to see {code(path)}." for path in report.unseen]
    facts += [f"Not shown to run: {code(test)}" for test in report.never_ran]
    facts += [f"Regenerated: {code(path)}" for path in report.regenerated]
    reason = prose(state.verification or report.reason)
    return f"**{verdict}** on {state.base[:12]}: {reason}\n\n{_bullets(facts)}".strip()


def _sites(ledger: list[Site], discreet: bool) -> str:
    if not ledger:
        return ""

    def row(site: Site) -> str:
        by = "" if site.decided_by == "code" else f" ({site.decided_by})"
        reason = "" if discreet and site.decided_by == "model" else prose(site.reason, 200)
        owner = code(site.owner) if site.owner else ""
        cells = (code(f"{site.path}:{site.line}"), owner, site.fate + by, reason)
        return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"

    # Where the table must be cut, what was left alone or judged matters most to a reviewer.
    ordered = sorted(ledger, key=lambda site: (site.fate == "edited", site.decided_by == "code"))
    rows = _fit([row(site) for site in ordered], _SITES_BYTES)
    table = f"| Site | Owner | Fate | Why |\n|---|---|---|---|\n{rows}"
    counts = ", ".join(f"{n} {fate}" for fate, n in Counter(s.fate for s in ledger).items())
    return f"{counts}.\n\n{table}" if len(ledger) <= 20 else _folded(counts, table)


def _ticket(ticket: Ticket) -> str:
    public = ticket.but(comments=[c for c in ticket.comments if not c.restricted])
    link = f"{prose(ticket.url)}\n\n" if ticket.url else ""
    return link + block(public.text, _TICKET_BYTES)


def _template(tree: Tree) -> str:
    base = tree.base()
    found = {path.lower(): path for path in base.snapshot.entries if path.endswith((".md", ".MD"))}
    text = next((base.text(found[path]) for path in _TEMPLATES if path in found), None) or ""
    return redact(text).strip().encode()[:_TEMPLATE_BYTES].decode(errors="ignore")


def _lines(*texts: str) -> list[str]:
    return [prose(text) for text in texts if text.strip()]


def _bullets(items: Iterable[str]) -> str:
    return _fit([f"- {item}" for item in items], _LIST_BYTES)


def _fit(rows: list[str], size: int) -> str:
    for number, row in enumerate(rows):
        size -= len(row.encode()) + 1
        if size < 0:
            return "\n".join([*rows[:number], "", f"… and {len(rows) - number} more."])
    return "\n".join(rows)


def _folded(summary: str, text: str) -> str:
    return f"<details><summary>{summary}</summary>\n\n{text}\n\n</details>"
