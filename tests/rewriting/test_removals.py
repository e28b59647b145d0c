"""What goes with a removed parameter, and what only looks like it."""

import pytest
from rewriting.drafting import remove

SETTINGS = """
-class Verbose(Setting):
-    name = "verbose_errors"
-    default = False
-
-
 class Reload(Setting):
     name = "auto_reload"
     default = False
"""
APP = """
-def serve(port=80, debug=False):
+def serve(port=80):
     log.debug("serving")
"""


def test_a_setting_that_is_a_class_goes_whole(expect):
    expect({"conf.py": SETTINGS}, remove("verbose_errors"))


def test_a_class_that_is_used_elsewhere_is_open(draft):
    source = 'class Verbose:\n    name = "verbose_errors"\n\n\nALL = [Verbose]\n'
    assert draft({"conf.py": source}, remove("verbose_errors")).open


def test_other_uses_of_a_common_word_stay(expect):
    others = {
        "examples/site/settings.py": " DEBUG = True\n TEMPLATE_DEBUG = DEBUG",
        "examples/site/test.ini": " [app]\n debug = true\n email_to = nobody",
        "README.md": " Levels:\n\n * debug\n * info",
    }
    expect({"app.py": APP, **others}, remove("debug"))


def test_brackets_close_up_when_their_last_entry_goes(expect):
    call = "-connect({\n-  maxWait: 5,\n-});\n+connect({});"
    expect({"app.js": call}, remove("maxWait"))


def test_a_required_name_goes_with_its_last_use(expect):
    diff = """
-const { SECOND, HOST } = require('./constants');
-const { MINUTE } = require('./time');
+const { HOST } = require('./constants');

 module.exports = {
   host: HOST,
-  maxWait: MINUTE + SECOND,
 };
"""
    expect({"conf.js": diff}, remove("maxWait"))


def test_a_yaml_key_goes_with_its_last_entry_unless_it_is_read(expect):
    emptied = " web:\n   image: app\n-  limits:\n-    maxWait: 5"
    expect({"conf.yml": emptied}, remove("maxWait"))
    kept = " web:\n   image: app\n   limits:\n-    maxWait: 5\n+    {}"
    expect({"conf.yml": kept, "app.js": " use(web.limits);"}, remove("maxWait"))


@pytest.mark.parametrize("default, left", [(" = {}", ""), ("", "{}")])
def test_emptied_options_go_where_they_are_the_default(expect, default, left):
    diff = f"""
-function start({{ keyPrefix, size }}{default}) {{}}
-start({{ keyPrefix: "a" }});
+function start({{ size }}{default}) {{}}
+start({left});
"""
    expect({"app.js": diff}, remove("keyPrefix"))


def test_go_fields_line_up_when_the_comment_between_them_goes(expect):
    diff = """
 package app

 type Config struct {
-\tOn bool
-\t// KeyPrefix starts each key.
-\tKeyPrefix string
-\tRetries   int
+\tOn      bool
+\tRetries int
 }
"""
    expect({"app.go": diff}, remove("KeyPrefix"))


def test_a_template_line_that_is_filled_with_a_default_is_open(draft):
    lines = ['{{ $OWN_USER := .Env.OWN_USER | default "focus" }}', "admins = {"]
    lines += ['    "{{ $OWN_USER }}@{{ $HOST }}",', '    "{{ $BOT_USER }}@{{ $HOST }}"', "}\n"]
    made = draft({"server.cfg.lua": "\n".join(lines)}, remove("OWN_USER"))
    assert [place[1] for place in made.open] == [3]


@pytest.mark.parametrize(
    "use",
    [
        "def send(wait=None):\n    if wait is None:\n        wait = MAX_WAIT\n    pause(wait)\n",
        "class A:\n    def set(self):\n        self.wait = MAX_WAIT\n"
        "    def get(self):\n        return self.wait\n",
        "def one():\n    return env(MAX_WAIT)\ndef two():\n    return env(MIN_SIZE)\none()\n",
        "def send(wait=MAX_WAIT):\n    pause(wait)\n",
    ],
    ids=["variable", "field", "function", "parameter"],
)
def test_what_is_still_used_does_not_go_with_the_parameter(draft, use):
    made = draft({"app.py": f"MAX_WAIT = 0\nMIN_SIZE = 0\n{use}"}, remove("MAX_WAIT"))
    assert made.open
    assert made.tree.text("app.py").endswith(use)


def test_a_keyword_that_hands_on_the_default_under_a_shorter_name_is_open(draft):
    source = "def pause(wait=None):\n    pass\nMAX_WAIT = 5\npause(wait=MAX_WAIT)\n"
    assert [place[1] for place in draft({"app.py": source}, remove("MAX_WAIT")).open] == [4]


def test_a_block_comment_with_a_blank_line_goes_whole(expect):
    diff = """
 class A {
-    /**
-     * The longest wait.
-
-     * In seconds.
-     */
-    int maxWait;
-
     /** The size. */
     int poolSize;
 }
"""
    expect({"A.java": diff}, remove("maxWait"))
