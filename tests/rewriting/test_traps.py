"""Ordinary code in which the obvious edit is wrong."""

import pytest
from rewriting.drafting import add, change_type, remove, rename, set_value

# Each trap: a file, a change, and text that the file holds when the change is made rightly.
TRAPS = {
    "library_keyword.py": (
        """\
import requests


class Client:
    def __init__(self, timeout=5):
        self.timeout = timeout

    def get(self, url):
        return requests.get(url, timeout=self.timeout)
""",
        rename("timeout", "wait_seconds"),
        "requests.get(url, timeout=self.wait_seconds)",
    ),
    "common_word.py": (
        """\
def read(timeout=5):
    if timeout < 0:
        raise ValueError("gave up after a timeout while reading")
""",
        rename("timeout", "wait_seconds"),
        "after a timeout while",
    ),
    "library_option.js": (
        """\
const axios = require('axios');

function get(url, { maxRedirects = 5 } = {}) {
  return axios.get(url, { maxRedirects });
}
""",
        rename("maxRedirects", "hopLimit"),
        "{ maxRedirects: hopLimit }",
    ),
    "library_field.go": (
        """\
package app

import "net/http"

type Config struct {
\tIdleTimeout Duration
}

func serve(c Config) {
\ts := &http.Server{IdleTimeout: c.IdleTimeout}
\ts.IdleTimeout = c.IdleTimeout
}
""",
        rename("IdleTimeout", "Linger"),
        "{IdleTimeout: c.Linger}\n\ts.IdleTimeout = c.Linger",
    ),
    "LibrarySetter.java": (
        """\
import java.net.URLConnection;

class LibrarySetter {
    private int readTimeout;

    void open(URLConnection connection) {
        connection.setReadTimeout(readTimeout);
    }
}
""",
        rename("readTimeout", "replyWait"),
        "connection.setReadTimeout(replyWait)",
    ),
    "templates/pod.yaml": (
        "spec:\n  priorityClassName: {{ .Values.priorityClassName }}\n",
        rename("priorityClassName", "podRank"),
        "priorityClassName: {{ .Values.podRank }}",
    ),
    "lookup.py": (
        """\
class User(Model):
    nick_name = CharField()


found = User.objects.filter(nick_name__icontains="a")
""",
        rename("nick_name", "alias"),
        "alias__icontains",
    ),
    "new_keyword_for_a_library.py": (
        """\
import requests


def get(url, verify=True, timeout=5):
    return requests.get(url, verify=verify, timeout=timeout)
""",
        add("retries", "timeout", value="3"),
        None,
    ),
    "conversion.py": (
        """\
import os

DB_PORT = int(os.environ.get("DB_PORT", "5432"))
DB_POOL = int(os.environ.get("DB_POOL", "5"))
""",
        add("DB_NAME", "DB_POOL", type="str", value='"app"'),
        'os.environ.get("DB_NAME", "app")\n',
    ),
    "sum.py": (
        "BASE_FEE = 5\nLATE_FEE = 20\n\n\ndef total():\n    return BASE_FEE + LATE_FEE\n",
        add("CARD_FEE", "LATE_FEE", value="0"),
        None,
    ),
    "wire_tags.proto": (
        "message Login {\n  string user_name = 1;\n  string api_key = 2;\n}\n",
        add("api_host", "api_key"),
        "api_host = 3",
    ),
    "on_by_default.py": (
        "def send(x, verify_ssl=True):\n    if verify_ssl:\n        check(x)\n    return x\n",
        remove("verify_ssl"),
        "\n    check(x)\n",
    ),
    "side_effect.py": (
        """\
class Order:
    def __init__(self, database):
        self.database = database
        self.row_id = database.insert("orders")
""",
        remove("row_id"),
        'database.insert("orders")',
    ),
    "placeholders.py": (
        'def label(host, db_port=1):\n    return "%s:%s" % (host, db_port)\n',
        remove("db_port"),
        None,
    ),
    "two_defaults.py": (
        "def query(timeout=5):\n    wait(timeout)\n\n\ndef fetch(timeout=30):\n    wait(timeout)\n",
        set_value("timeout", "10"),
        None,
    ),
    "Parsing.java": (
        """\
class Parsing {
    private int maxSize;

    void load(String text) {
        maxSize = Integer.parseInt(text);
    }
}
""",
        change_type("maxSize", "long"),
        "Long.parseLong(text)",
    ),
    "url.py": (
        'RATE_LIMIT = 5\nSTATUS = "https://api.example.com/rate_limit"\n',
        rename("RATE_LIMIT", "QUOTA"),
        "example.com/rate_limit",
    ),
    "Overriding.java": (
        """\
import javax.sql.DataSource;

abstract class Overriding implements DataSource {
    private int loginTimeout;

    @Override
    public int getLoginTimeout() { return loginTimeout; }
}
""",
        rename("loginTimeout", "authWait"),
        "getLoginTimeout() { return authWait; }",
    ),
    "anchor.yaml": (
        "client:\n  read_timeout: &slow 30\n  port: 1\nproxy:\n  wait: *slow\n",
        remove("read_timeout"),
        "wait: 30",
    ),
    "markup.xml": (
        "<db>\n  <host>a</host>\n  <dbUser>b</dbUser>\n</db>\n",
        add("dbLabel", "dbUser", value='"R&D"'),
        "<dbLabel>R&amp;D</dbLabel>",
    ),
}


@pytest.mark.parametrize("path", TRAPS)
def test_a_trap_ends_right_or_goes_to_a_person(right_or_asks, path):
    right_or_asks(path, *TRAPS[path])


def test_a_module_of_the_same_name_stays_importable(right_or_asks):
    source = "from rate_limit import wait\n\nRATE_LIMIT = 5\n"
    module = {"rate_limit.py": "def wait(): ...\n"}
    right_or_asks("app.py", source, rename("RATE_LIMIT", "QUOTA"), "from rate_limit import", module)


def test_a_removed_flag_does_not_join_two_shell_commands(draft):
    script = "app \\\n  --host b \\\n  --dry-run\necho done\n"
    made = draft({"run.sh": script}, remove("dry_run"))
    assert "\\\necho" not in made.tree.text("run.sh")


def test_a_library_is_not_taken_for_the_wrapper_that_is_named_after_it(draft):
    files = {
        "app/__init__.py": "",
        "app/sockets/__init__.py": "",
        "app/sockets/serve.py": (
            "from sockets.server import Protocol\n\n\n"
            "def serve(port=1, max_size=None, timeout=None):\n"
            "    return Protocol(port=port, max_size=max_size, timeout=timeout)\n"
        ),
    }
    made = draft(files, add("max_queue", like="max_size"))

    assert "max_queue=max_queue" not in made.tree.text("app/sockets/serve.py")
    assert made.open
