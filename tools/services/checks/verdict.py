"""What a run of the checks allows us to say."""

from ....state import Change, CheckReport, Settings
from ...code import names
from ...code.syntax import syntax_faults
from ...code.tree import Tree
from ..workspace import Workspace
from .failures import cause_of, needs_network, new_failures
from .probes import Prober, edited_tests, is_program
from .process import Result
from .runner import Runner
from .sandbox import confinement

KEPT_OUTPUT = 12_000
_LISTED = 5


def run_checks(
    workspace: Workspace, tree: Tree, commands: list[str], settings: Settings
) -> CheckReport:
    """One plain run, with no comparison and no proof."""
    if report := _before_running(tree, commands):
        return report
    results = _run_all(Runner(workspace, settings), tree, commands)
    failed = {command: result for command, result in results.items() if not result.passed}
    if failed:
        return _report(commands, failed, outcome="failed", reason=f"{_quoted(list(failed))} failed")
    return _report(commands, results, outcome="passed", reason=f"{_quoted(commands)} passed")


def verify_tree(
    workspace: Workspace, tree: Tree, commands: list[str], settings: Settings, changes: list[Change]
) -> CheckReport:
    """Run the checks, blame a failure only if it is new, and trust a pass only if it is shown."""
    if report := _before_running(tree, commands):
        return report
    if not tree.changed():
        return CheckReport(reason="nothing changed, so there was nothing to check")
    runner = Runner(workspace, settings)
    results = _run_all(runner, tree, commands)
    failed = {command: result for command, result in results.items() if not result.passed}
    if not failed:
        return _prove(runner, tree, results, changes)
    on_base = _run_all(runner, tree.base(), list(failed))
    renamed = {names.pattern(c.parameter): names.pattern(c.new_name) for c in changes if c.new_name}
    new = {command: new_failures(failed[command], on_base[command], renamed) for command in failed}
    if blamed := {command: failed[command] for command in failed if new[command]}:
        failures = list(dict.fromkeys(line for lines in new.values() for line in lines))[:100]
        reason = f"{_quoted(list(blamed))} failed with the change: {_listed(failures)}"
        return _report(commands, blamed, outcome="failed", reason=reason, failures=failures)
    reason = "; ".join(
        _old_failure(command, result, settings) for command, result in failed.items()
    )
    return _report(commands, failed, outcome="failed_on_base", reason=reason)


def _before_running(tree: Tree, commands: list[str]) -> CheckReport | None:
    if faults := syntax_faults(tree):
        reason = f"the change does not parse: {_listed(faults)}"
        return CheckReport(
            outcome="failed", reason=reason, failures=faults, output="\n".join(faults)
        )
    if not commands:
        return CheckReport(reason="no checks ran; name them with --check or in .paramwright.toml")
    return None


def _run_all(runner: Runner, tree: Tree, commands: list[str]) -> dict[str, Result]:
    work = runner.lay_out(tree)
    return {command: runner.run(work, command, thorough=True) for command in commands}


def _old_failure(command: str, result: Result, settings: Settings) -> str:
    if result.limit:
        return f"`{command}` {result.limit}, on the base commit too"
    is_offline = confinement() == "bubblewrap" and not settings.network
    hint = "; checks have no network unless the settings say `network = true`"
    hint = hint if is_offline and needs_network(result) else ""
    cause = cause_of(result)
    return f"`{command}` already fails on the base commit ({cause}) and shows no new failure{hint}"


def _prove(
    runner: Runner, tree: Tree, results: dict[str, Result], changes: list[Change]
) -> CheckReport:
    commands, tests = list(results), edited_tests(tree)
    added = [change.parameter for change in changes if change.action == "add"]
    sight = Prober(runner, tree, commands).look(tests if added else [])
    blind = list(filter(is_program, sight.unseen))
    passed = f"{_quoted(commands)} passed"
    if not sight.can_fail:
        findings = [f"{passed}, but also with the changed files broken, so that proves nothing"]
    elif not sight.steady:
        findings = [f"{passed}, but failed when run again on the same files"]
    elif blind:
        findings = [f"{passed}, but did not show any use of {_listed(sight.unseen)}"]
    else:
        findings = [f"{passed}, and failed when changed files were broken on purpose"]
        findings += [f"no use was seen of {_listed(sight.unseen)}"] if sight.unseen else []
    untested = [n for n in added if not any(names.spelt_in(c.text, n) for _, c in sight.ran)]
    idle = [f"{path}: {case.name}" for path, case in tests if (path, case) not in sight.ran]
    if untested:
        findings.append(f"no test was seen to exercise {_listed(untested)}")
    elif added:
        findings.append(f"a test exercises {_listed(added)}")
    if added and idle:
        findings.append(f"never seen to run: {_listed(idle)}")
    return _report(
        commands,
        results,
        outcome="passed",
        verified=sight.can_fail and sight.steady and not blind,
        reason="; ".join(findings),
        unseen=sight.unseen,
        exercised=not untested if added else None,
        never_ran=idle if added else [],
    )


def _report(commands: list[str], shown: dict[str, Result], **findings: object) -> CheckReport:
    room = KEPT_OUTPUT // len(shown)
    output = "\n".join(f"$ {command}\n{excerpt(result, room)}" for command, result in shown.items())
    return CheckReport(commands=commands, output=output).but(**findings)


def excerpt(result: Result, room: int = KEPT_OUTPUT) -> str:
    """The start, where compilers complain, and the end, where test runners sum up."""
    text = result.output.strip() + (f"\n[The command {result.limit}.]" if result.limit else "")
    if len(text) <= room:
        return text
    head, tail = text[: room // 4], text[-(room - room // 4) :]
    return f"{head}\n[{len(text) - room} characters left out]\n{tail}"


def _quoted(commands: list[str]) -> str:
    return " and ".join(f"`{command}`" for command in commands)


def _listed(items: list[str]) -> str:
    more = f" and {len(items) - _LISTED} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more
