"""A model on loopback that knows the benchmark's tickets by heart. It measures only our time."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tests.support.model_server import ModelServer, call, prompt_of, reply

from .trials import Trial

NAME = "timeout_worker_healthcheck"
QUESTION = f"Which code reads {NAME}?"


def prose_ticket(seconds: int) -> str:
    return f"Busy workers are restarted too soon. Raise the default of {NAME} to {seconds}."


@contextmanager
def serving(trial: Trial) -> Iterator[ModelServer]:
    with ModelServer() as server:
        trial.variables |= {
            "PARAMWRIGHT_MODEL": "scripted",
            "OPENAI_BASE_URL": server.url,
            "OPENAI_API_KEY": "none",
        }
        yield server


def solve_tickets(server: ModelServer, delay: float = 0) -> None:
    def answer(request: dict[str, Any]) -> dict[str, Any]:
        time.sleep(delay)
        finish = next(t["function"] for t in request["tools"] if t["function"]["name"] == "finish")
        if "changes" not in finish["parameters"]["properties"]:
            return reply(*_skipping_open_sites(request), call("finish", summary="Done."))
        value = re.findall(rf"default of {NAME} to (\d+)", prompt_of(request))[0]
        change = {"action": "set_value", "parameter": NAME, "value": value}
        return reply(call("finish", changes=[change]))

    server.always(answer)


def _skipping_open_sites(request: dict[str, Any]) -> list[dict[str, Any]]:
    """A first `finish` is refused with the sites that are still open."""
    refusal = "".join(re.findall("Still open: .*", prompt_of(request)))
    sites = [int(number) for number in re.findall(r"#(\d+)", refusal)]
    return [call("settle_sites", skip=sites, why="Not wanted here.")] if sites else []


def answer_question(server: ModelServer, steps: int = 3) -> None:
    reads = (
        call("read_file", path="uvicorn/config.py", start_line=n + 1, end_line=n + 40)
        for n in range(steps - 2)
    )
    calls = [
        call("search_codebase", pattern=NAME),
        *reads,
        call("finish", answer="The supervisor."),
    ]
    server.script(*map(reply, calls))
