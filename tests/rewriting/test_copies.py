"""What an addition must not take over from its sibling."""

import pytest
from rewriting.drafting import add

SETTINGS = "pool_size: int = 4\nread_timeout: int = 30\n"
WORKFLOW = {".github/workflows/ci.yml": "env:\n  READ_TIMEOUT: 3\n  POOL_SIZE: 3\n"}


def test_a_workflow_is_neither_copied_into_nor_taken_for_the_default(draft):
    change = add("idle_period", "read_timeout", value="7")
    made = draft({"settings.py": SETTINGS, **WORKFLOW}, change)
    assert made.texts() == {"settings.py": f"{SETTINGS}idle_period: int = 7\n", **WORKFLOW}
    assert made.open == []
    alone = draft(WORKFLOW, change)
    assert alone.open
    assert alone.tree.changed() == []


@pytest.mark.parametrize("scope", [[], ["edit_message_caption"]])
def test_an_operation_that_is_named_after_the_sibling_gains_the_parameter(expect, scope):
    diff = """
-def edit_message_caption(chat, caption=None):
-    return send(chat, caption=caption)
+def edit_message_caption(chat, caption=None, parse_mode=None):
+    return send(chat, caption=caption, parse_mode=parse_mode)


 def edit_message_text(chat, text=None):
     return send(chat, text=text)
"""
    expect({"bot.py": diff}, add("parse_mode", "caption", scope=scope))


@pytest.mark.parametrize("heading", ["Type", "Kind"])
@pytest.mark.parametrize(
    "old, new", [("`number`", "`str`"), ("Integer (seconds)", "str"), ("duration", "str")]
)
def test_a_row_gets_the_new_type_whatever_it_calls_the_old(draft, heading, old, new):
    table = f"| Name | {heading} |\n|---|---|\n| `pool_size` | int |\n| `read_timeout` | {old} |\n"
    change = add("host_name", "read_timeout", type="str", value='"a"')
    made = draft({"settings.py": SETTINGS, "README.md": table}, change)
    assert made.tree.text("README.md") == f"{table}| `host_name` | {new} |\n"


def test_a_proposal_holds_no_value_of_the_siblings_type(draft):
    source = "class A {\n    int maxCount = 50;\n    int poolSize = 3;\n}\n"
    made = draft({"A.java": source}, add("address", "maxCount", type="String"))
    made.take_proposals()
    assert 'String address = "";' in made.tree.text("A.java")


def test_two_additions_with_one_sibling_stay_out_of_the_next_method(expect):
    diff = """
 class Rights:
     def pull(self):
         return self._pull

     def push(self):
         return self._push
+
+    def merge(self):
+        return self._merge
+
+    def triage(self):
+        return self._triage

     def reset(self):
         self._pull = None
         self._push = None
+        self._merge = None
+        self._triage = None
"""
    expect({"rights.py": diff}, add("merge", "push"), add("triage", "push"))


def test_a_common_word_in_unlike_classes_of_one_file_is_open(draft):
    file = "type File struct {\n\tUser string\n\tSize int\n}\n"
    query = "type Query struct {\n\tUser string\n\tPage int\n}\n"
    files = {"files.go": f"package a\n\n{file}\n{query}"}
    assert len(draft(files, add("Channel", "User", scope=["files.go"])).open) == 2
    assert draft(files, add("Channel", "User", scope=["Query"])).open == []


def test_no_line_is_proposed_for_recorded_data(draft):
    recorded = {"tests/replay.txt": 'POST\n{"pool_size": 1, "read_timeout": 2}\n'}
    made = draft(
        {"settings.py": SETTINGS, **recorded}, add("idle_period", "read_timeout", value="7")
    )
    assert [site.toggle for site in made.sites if site.area == "test"] == [[]]


def test_a_type_in_the_quotes_of_older_terraform_is_not_quoted_twice(draft):
    block = 'variable "{}" {{\n  type    = "string"\n  default = ""\n}}\n'.format
    change = add("zone_id", "zone_name", type='"string"')
    before = f"{block('region')}\n{block('zone_name')}"
    made = draft({"variables.tf": before}, change)
    assert made.tree.text("variables.tf") == f"{before}\n{block('zone_id')}"


@pytest.mark.parametrize(
    "body",
    [
        "sock.settimeout(self.dial_limit)\n        sock.settimeout(self.read_limit)",
        "self.dial_limit = run",
    ],
    ids=["its setter", "its source"],
)
def test_a_copy_does_not_share_what_is_the_siblings_alone(draft, body):
    source = "class A:\n    dial_limit = None\n    read_limit = None\n\n    def run(self, run):\n"
    made = draft({"a.py": f"{source}        {body}\n"}, add("idle_period", "dial_limit"))
    assert [place[1] for place in made.open] == [6]
