"""Running a batch's jobs in this process, each as a saved run."""

from ...graph.saved_runs import saved_runs
from ...state.run import RunOutput
from ..progress import Watcher
from ..runner import builder, holding, new_run
from ..session import post_question
from .jobs import Job


class Local:
    where_to_answer = "`paramwright runs --waiting` lists the questions; answer with `resume`."

    def __init__(self, pattern: str, again: bool, ask_on_ticket: bool) -> None:
        self.pattern, self.again, self.ask_on_ticket = pattern, again, ask_on_ticket
        # Imports and a store that cannot be opened are met once, before the threads start.
        builder(pattern)
        with saved_runs():
            pass

    def work(self, job: Job) -> None:
        run = new_run(self.pattern, job.input)
        with saved_runs() as runs, runs.store.lock(run.fingerprint) as free:
            earlier = runs.latest(run.fingerprint)
            if not free:
                job.stage, job.earlier, job.node = "running", True, "in another process"
                return
            if earlier and not self.again and earlier.stage != "failed":
                if earlier.stage != "interrupted":
                    job.stage, job.earlier = earlier.stage, True
                    job.output = RunOutput.model_validate_json(earlier.output)
                    return
                run = earlier
            with holding(runs, run) as runner:
                outcome = runner.advance(
                    None if runner.has_begun() else job.input, _JobWatcher(job)
                )
        job.stage, job.output = outcome.stage, outcome.output
        post_question(outcome, self.ask_on_ticket)


class _JobWatcher(Watcher):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job

    def started(self, path: list[str]) -> None:
        self._job.reached(" › ".join(path))
