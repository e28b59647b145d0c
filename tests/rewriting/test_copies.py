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
