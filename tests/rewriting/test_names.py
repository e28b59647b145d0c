"""Which occurrences of a word are the parameter, and when a change makes no sense."""

import pytest
from rewriting.drafting import add, remove, rename

from paramwright.state import Splice
from paramwright.tools.code.names import spelt_in
from paramwright.tools.code.rewriter import sites_of
from paramwright.tools.code.syntax import syntax_faults

SETTINGS = {"settings.py": "POOL_SIZE = 4\nRETRY_LIMIT = 3\nREAD_TIMEOUT = 30\n"}


def test_a_name_is_found_beside_korean_letters(expect):
    assert spelt_in("READ_TIMEOUT를 추가", "read_timeout")
    diffs = {
        "settings.py": "-READ_TIMEOUT = 30\n+REPLY_WAIT = 30",
        "README.md": "-느리면 READ_TIMEOUT을 늘립니다.\n+느리면 REPLY_WAIT을 늘립니다.",
    }
    expect(diffs, rename("READ_TIMEOUT", "REPLY_WAIT"))


def test_longer_names_that_are_parameters_themselves_stay(expect):
    diff = """
-FEE_AMT = 0
+CHARGE = 0
 LATE_FEE_AMT = 0
 FEE_AMT_MAX = 900


 def total():
-    return min(FEE_AMT + LATE_FEE_AMT, FEE_AMT_MAX)
+    return min(CHARGE + LATE_FEE_AMT, FEE_AMT_MAX)
"""
    expect({"fees.py": diff}, rename("FEE_AMT", "CHARGE"))


def test_a_keyword_of_someone_elses_function_stays(expect):
    diff = """
 import vendor


-def pay(old_amt):
+def pay(new_amt):
-    vendor.send(old_amt=old_amt)
+    vendor.send(old_amt=new_amt)


-pay(old_amt=5)
+pay(new_amt=5)
"""
    expect({"pay.py": diff}, rename("old_amt", "new_amt"))


def test_a_rename_leaves_no_leftover_in_strings_queries_or_build_files(draft):
    files = {
        "loan.py": """\
class Loan:
    def __init__(self, late_fee_amt=0):
        self.late_fee_amt = late_fee_amt


def describe(loan, database):
    database.execute("SELECT late_fee_amt FROM loans")
    return f"{loan.late_fee_amt:>8} {getattr(loan, 'late_fee_amt')}"
""",
        "schema.sql": "CREATE TABLE loans (id INTEGER, late_fee_amt INTEGER);\n",
        "loan.yaml": "loan:\n  late_fee_amt: 5\n",
        "Makefile": "LATE_FEE_AMT ?= 5\n\nrun:\n\t./loan --late-fee-amt $(LATE_FEE_AMT)\n",
    }
    made = draft(files, rename("late_fee_amt", "penalty"))
    assert made.open == []
    assert made.texts() == {
        path: text.replace("late_fee_amt", "penalty")
        .replace("late-fee-amt", "penalty")
        .replace("LATE_FEE_AMT", "PENALTY")
        for path, text in files.items()
    }


def test_an_owner_scope_leaves_the_same_word_elsewhere(expect):
    diff = """
 class Job:
-    def __init__(self, status):
+    def __init__(self, phase):
-        self.status = status
+        self.phase = phase


 class Reply:
     def __init__(self, status):
         self.status = status


-first = Job(status="new")
+first = Job(phase="new")
 reply = Reply(status=200)
"""
    expect({"jobs.py": diff}, rename("status", "phase", scope=["Job"]))


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (rename("READ_TIMEOUT", "RETRY_LIMIT"), "RETRY_LIMIT"),
        (add("RETRY_LIMIT", "POOL_SIZE", value="9"), "RETRY_LIMIT"),
        (remove("READ_TIMEOUTS"), "READ_TIMEOUT"),
        (add("IDLE_PERIOD", "POOL_SISE", value="9"), "POOL_SIZE"),
        (add("IDLE_PERIOD", "READ_TIMEOUT"), "IDLE_PERIOD"),
    ],
    ids=["name in use", "exists with another value", "no such name", "no such sibling", "no value"],
)
def test_a_change_that_makes_no_sense_is_doubted(draft, change, named):
    words = " ".join(draft(SETTINGS, change).doubts)
    assert named in "".join(c if c.isalnum() or c == "_" else " " for c in words).split()


def test_a_repeated_keyword_argument_is_a_syntax_fault(draft):
    tree = draft({"call.py": "f(a=1, b=2)\n"}).tree
    tree.splice("call.py", [Splice(7, 8, "a")])
    assert "call.py" in " ".join(syntax_faults(tree))


def test_a_site_in_a_long_statement_has_its_own_line(draft):
    tree = draft({"cli.py": 'HELP = """\nOptions:\n  --max-wait=INT\n"""\n'}).tree
    assert [site.line for site in sites_of(tree, "max_wait")] == [3]
