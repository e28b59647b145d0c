"""Calling the model directly, with a small set of tools."""

from paramwright.state import Step, ToolCall
from paramwright.tools.services.model import complete

TOOLS = [
    {
        "name": "search",
        "description": "Find text.",
        "parameters": {"type": "object", "properties": {"text": {"type": "string"}}},
    }
]


def next_step(*steps, brief="The job.", tools=TOOLS, seconds=30, **options):
    return complete("The rules.", brief, list(steps), tools, seconds=seconds, **options)


def observed(step, observation="Seen."):
    return step.but(calls=[call.but(observation=observation) for call in step.calls])


def step_with(arguments, name="search", **fields):
    return Step(calls=[ToolCall(name=name, arguments=arguments, **fields)])


def calls_of(step):
    return [(call.name, call.arguments) for call in step.calls]
