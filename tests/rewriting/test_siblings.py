"""Choosing the sibling where the ticket names none."""

import pytest
from rewriting.drafting import add

from paramwright.tools.code.finding.candidates import candidates_for
from paramwright.tools.code.siblings import choose_sibling

LOAN = """\
class Loan:
    def __init__(self, ref_mtg_amt: int = 0, prior_mtg_dt: str = "", note: str = ""):
        self.ref_mtg_amt = ref_mtg_amt
        self.prior_mtg_dt = prior_mtg_dt
        self.note = note
"""
BUILD = """\
def build(tag: str = "", target: str = "", pull: bool = False, cpus: int = 0, ram: int = 0):
    return {"tag": tag, "target": target, "pull": pull, "cpus": cpus, "ram": ram}
"""
PUSH = """\
def push(quiet: bool = False, tries: int = 0, wait: int = 0, sign: bool = False, jobs: int = 0):
    return {"quiet": quiet, "tries": tries, "wait": wait, "sign": sign, "jobs": jobs}
"""
ACTION = "inputs:\n" + "".join(f"  {name}:\n    description: 'x'\n" for name in ("a1", "b1", "c1"))


@pytest.fixture
def chosen(draft):
    def choose(files, name, **fields):
        return choose_sibling(draft(files).tree, add(name, None, **fields)).name

    return choose


def test_the_type_counts_for_more_than_the_spelling(chosen):
    assert chosen({"loan.py": LOAN}, "prior_mtg_amt", type="int") == "ref_mtg_amt"


def test_strangers_will_do_where_they_agree(chosen):
    assert chosen({"build.py": BUILD}, "network", type="str") in ("tag", "target")


def test_with_several_homes_it_takes_a_scope(chosen):
    files = {"build.py": BUILD, "push.py": PUSH}
    assert chosen(files, "network", type="str") is None
    assert chosen(files, "network", type="str", scope=["build"]) in ("tag", "target")


def test_a_lone_constant_is_no_sibling(chosen):
    assert chosen({"about.py": '__title__ = "app"\nAUTHOR = "me"\n'}, "driver", type="str") is None


def test_a_key_that_describes_each_setting_is_no_sibling(chosen):
    assert chosen({"action.yml": ACTION}, "recurse", value="'no'") != "description"


def test_a_callbacks_parameters_and_single_letters_are_no_candidates(draft):
    source = "function run(o, image) {\n  exec().then(({ stdout, stderr }) => log(stdout));\n}\n"
    files = {"run.js": source, "action.yml": "image:\n  default: a\n"}
    found = candidates_for(draft(files).tree, add("network", None))
    assert [candidate.name for candidate in found] == ["image"]
