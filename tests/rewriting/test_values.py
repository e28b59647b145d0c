"""Where a default is stated, and what else repeats it."""

import pytest
from rewriting.drafting import change_type, set_value

SETTINGS = """
 class Workers(Setting):
     name = "worker_count"
     default = 1


 class Backlog(Setting):
     name = "max_backlog"
-    default = 0
+    default = 5
"""
OPTIONS = """
 const OPTIONS = [
   { name: 'workerCount', defaultValue: 0 },
-  { name: 'maxBacklog', defaultValue: 0 },
+  { name: 'maxBacklog', defaultValue: 5 },
 ];
"""
GO_FALLBACK = """
 package pool

 type Options struct {
 \tMaxBacklog int
 }

 func (o *Options) init() {
 \tif o.MaxBacklog == 0 {
-\t\to.MaxBacklog = 10
+\t\to.MaxBacklog = 5
 \t}
 }
"""
PYTHON_FALLBACK = """
 def listen(max_backlog=None, is_small=False):
     if max_backlog is None:
-        max_backlog = 10
+        max_backlog = 5
     if is_small:
         max_backlog = 1
"""
DEFAULTS = {"a.py": SETTINGS, "b.js": OPTIONS, "c.go": GO_FALLBACK, "d.py": PYTHON_FALLBACK}


@pytest.mark.parametrize("path, diff", DEFAULTS.items())
def test_a_default_is_found_apart_from_the_name(expect, path, diff):
    expect({path: diff}, set_value("max_backlog", "5"))


@pytest.mark.parametrize("change", [set_value("max_size", "5"), change_type("max_size", "float")])
def test_a_change_that_finds_no_place_is_open(draft, change):
    made = draft({"app.py": "def run():\n    register('a', 'max_size', compute)\n"}, change)
    assert [place[:2] for place in made.open] == [("app.py", 2)]


def test_a_switch_that_is_off_already_does_not_hide_one_that_is_on(expect):
    off = " def trace(with_spans=False):\n     pass"
    on = "-def trace(with_spans=True):\n+def trace(with_spans=False):\n     pass"
    expect({"a.py": off, "b.py": on}, set_value("with_spans", "False"))


def test_one_argument_does_not_outweigh_a_setting_of_its_name(draft):
    files = {"dns.py": "def look_up(host, timeout=10):\n    pass\n", "scan.conf": "timeout = 5\n"}
    assert [place[0] for place in draft(files, set_value("timeout", "60")).open] == ["scan.conf"]


@pytest.mark.parametrize(
    "old, value, new",
    [
        ("30000  # 30 seconds", "45000", "45000  # 45 seconds"),
        ("10 * 1024  # 10 KB", "1024", "1024  # 1 KB"),
        ("30000  # 30 seconds", "1234", "1234"),
        ("30000  # as the server does", "1", "1  # as the server does"),
    ],
)
def test_a_comment_that_gives_the_amount_follows_it(expect, old, value, new):
    expect({"conf.py": f"-MAX_WAIT = {old}\n+MAX_WAIT = {new}"}, set_value("MAX_WAIT", value))


@pytest.mark.parametrize(
    "old, new",
    [("`4` (small)", "`8` (small)"), ("**4**", "**8**"), ("see below", "see below"), ("-", "8")],
)
def test_only_the_value_in_a_table_cell_changes(expect, old, new):
    table = f" | Name | Default |\n |---|---|\n-| `pool_size` | {old} |\n+| `pool_size` | {new} |"
    diffs = {"conf.py": "-POOL_SIZE = 4\n+POOL_SIZE = 8", "README.md": table}
    expect(diffs, set_value("pool_size", "8"))


def test_docs_that_call_an_empty_default_unset_get_the_value(expect):
    action = " inputs:\n   close-reason:\n-    default: ''\n+    default: 'done'"
    readme = " #### close-reason\n\n Why.\n\n-Default value: unset\n+Default value: done"
    expect({"action.yml": action, "README.md": readme}, set_value("close-reason", "'done'"))


def test_a_new_type_brings_its_value_in_its_own_form(expect):
    variable = """
 variable "pool_size" {
-  type    = number
-  default = 4
+  type    = string
+  default = "4"
 }
"""
    expect({"variables.tf": variable}, change_type("pool_size", "string", value='"4"'))
    field = """
 class Limits {
-    int maxLength = Integer.MAX_VALUE;
+    long maxLength = Long.MAX_VALUE;
 }
"""
    expect({"Limits.java": field}, change_type("maxLength", "long", value="Long.MAX_VALUE"))


@pytest.mark.parametrize(
    "path, text", [("README.md", "Set `max_wait` first.\n"), ("tests/test_a.py", "max_wait = 3\n")]
)
def test_a_value_with_no_place_in_code_is_not_done(draft, path, text):
    made = draft({"app.py": "size = 1\n", path: text}, set_value("max_wait", "5"))
    assert [place[0] for place in made.open] == [path]


@pytest.mark.parametrize("helper, is_open", [("fetchBoolean", False), ("choose", True)])
def test_a_default_that_is_given_to_a_helper_is_not_passed_over(draft, helper, is_open):
    code = f'class A {{\n    boolean on = {helper}("auto_delete", options, true);\n}}\n'
    files = {"A.java": code, "app.properties": "auto_delete=true\n"}
    made = draft(files, set_value("auto_delete", "false"))
    assert bool(made.open) == is_open
    made.take_proposals()
    assert made.tree.text("A.java") == code.replace("true", "false")


def test_a_help_text_and_bold_docs_follow_the_default(expect):
    diffs = {
        "conf.py": "-AUTO_DELETE = 1\n+AUTO_DELETE = 2",
        "cli.py": '-accept("auto_delete", "Drop the queue. Defaults to 1")\n'
        '+accept("auto_delete", "Drop the queue. Defaults to 2")',
        "README.md": "-- `auto_delete`: defaults to **1**\n+- `auto_delete`: defaults to **2**",
    }
    expect(diffs, set_value("auto_delete", "2"))


@pytest.mark.parametrize(
    "path, source",
    [
        ("a.go", "package a\n\nvar flags = F{MaxWait: {defaultValue: UsualDelay}}\n"),
        ("a.py", 'max_wait = 60 * settings.get("MINUTES", 2)\n'),
        (
            "a.py",
            "class A:\n    def __init__(self):\n        self.max_wait = 0\n"
            "    def rush(self):\n        self.max_wait = 0\n",
        ),
    ],
    ids=["a constant", "a part of the value", "a later assignment"],
)
def test_a_value_that_may_not_be_the_default_is_open(draft, path, source):
    made = draft({path: source}, set_value("max_wait", "5"))
    assert [place[1] for place in made.open] == [source.count("\n")]


def test_a_long_keeps_its_suffix(expect):
    diff = " class A {\n-    Long maxWait = 4L;\n+    Long maxWait = 5L;\n }"
    expect({"A.java": diff}, set_value("maxWait", "5"))
