"""A small repository, a ticket for it, and a driver for runs that pause."""

import sys
import uuid

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from paramwright.graph import hybrid
from paramwright.graph.serializer import serializer
from paramwright.state.run import RunState

from .model_server import call, reply

FILES = {
    "orders.py": """\
def order(item, colour=None, size=None, gift_note=None):
    return {
        "item": item,
        "colour": colour,
        "size": size,
        "gift_note": gift_note,
    }
""",
    "prices.py": """\
SHIPPING_FEE = 5
HANDLING_FEE = 2
PACKING_FEE = 1
VAT_RATE = 20


def total(price):
    return price + SHIPPING_FEE + HANDLING_FEE + PACKING_FEE
""",
    "banner.py": 'TEXT = "Welcome"\n',
    "tests.py": """\
import orders
import prices

assert orders.order("hat")["item"] == "hat"
assert prices.total(10) >= 18
""",
}
CHECK = f"{sys.executable} -S tests.py"
TICKET = "Orders need an optional `coupon_code`, passed on like `gift_note`."
ADD = {"action": "add", "parameter": "coupon_code", "like": "gift_note"}
ADD_FEE = {"action": "add", "parameter": "STORAGE_FEE", "like": "PACKING_FEE", "value": "3"}


def planned(*changes, **more):
    return reply(call("finish", changes=list(changes), **more), text="A new argument.")


def edited(*calls):
    return reply(*calls, call("finish", summary="Added the parameter."))


def edit(path, old, new, **more):
    return call("edit_file", path=path, old=old, new=new, **more)


def observations(request):
    return [m["content"] for m in request["messages"] if m["role"] == "tool"]


class Run:
    """One thread of a graph with a checkpointer."""

    def __init__(self, repo, ticket, pattern=hybrid, build=None, **options):
        self.graph = pattern.build(InMemorySaver(serde=serializer()), **(build or {}))
        self.config = {"configurable": {"thread_id": str(uuid.uuid4())}}
        self.nodes = []
        self.send({"ticket": ticket, "repo": str(repo), "checks": [], **options})

    def send(self, message):
        self.question = None
        for update in self.graph.stream(message, self.config):
            if "__interrupt__" in update:
                self.question = update["__interrupt__"][0].value
            else:
                self.nodes += update
        self.state = RunState(**self.graph.get_state(self.config).values)
        return self

    def answer(self, answer):
        return self.send(Command(resume=answer))
