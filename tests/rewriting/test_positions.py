"""Code in which a parameter is known only by its place."""

import pytest
from rewriting.drafting import add, remove

CLIENT = """\
class Client:
    def __init__(self, host, read_timeout=5, port=1):
        self.host = host
        self.read_timeout = read_timeout
        self.port = port


"""

# Each file, and text that it holds once `read_timeout` is rightly removed.
REMOVALS = {
    "inherited.py": (CLIENT + 'class Proxy(Client):\n    pass\n\n\nProxy("h", 9, 80)\n', '"h", 80'),
    "partial.py": (CLIENT + 'make = functools.partial(Client, "h", 9, 80)\n', '"h", 80'),
    "same_method_name.py": (
        """\
class Cache:
    def get(self, key, read_timeout=5):
        return key


def level(options):
    return options.get("level", 3)
""",
        'options.get("level", 3)',
    ),
    "named_tuple.py": (
        'Peer = namedtuple("Peer", ["host", "read_timeout", "port"])\npeer = Peer("h", 9, 80)\n',
        'Peer("h", 80)',
    ),
    "Overloads.java": (
        """\
class Overloads {
    void open(String host, int port) {}

    void open(String host, int readTimeout, int port) {}
}
""",
        None,
    ),
    "Destructuring.kt": (
        """\
data class Peer(val host: String, val readTimeout: Int, val port: Int)

fun portOf(peer: Peer): Int {
    val (host, _, number) = peer
    return number
}
""",
        "val (host, number)",
    ),
    "iota.go": (
        "package app\n\nconst (\n\tRefused = iota\n\tReadTimeout\n\tReset\n)\n",
        "\t_\n\tReset",
    ),
    "no_grammar.rb": ("def open(host,\n  read_timeout,\n  port)\nend\n\nopen(1, 2, 3)\n", "(1, 3)"),
    "command.py": ('run(["app", "--read-timeout", "30", "--quiet"])\n', '["app", "--quiet"]'),
    "command.yaml": ('args:\n  - --read-timeout\n  - "30"\n  - --quiet\n', "args:\n  - --quiet\n"),
}


@pytest.mark.parametrize("path", REMOVALS)
def test_a_removal_shifts_nothing_into_its_place(right_or_asks, path):
    source, right = REMOVALS[path]
    right_or_asks(path, source, remove("read_timeout"), right)


def test_a_caller_that_imports_under_another_name(right_or_asks):
    source = 'from client import Client as Link\n\nLink("h", 9, 80)\n'
    right_or_asks("app.py", source, remove("read_timeout"), '"h", 80', {"client.py": CLIENT})


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("iota.go", "package app\n\nconst (\n\tRefused = iota\n\tReadTimeout\n\tReset\n)\n"),
        ("enum.ts", "export enum Fault {\n  Refused,\n  ReadTimeout,\n  Reset,\n}\n"),
    ],
)
def test_a_new_member_renumbers_no_other(draft, path, source):
    text = draft({path: source}, add("IdlePeriod", "ReadTimeout")).tree.text(path)
    assert "IdlePeriod" not in text[: text.index("Reset")]


@pytest.mark.parametrize("change", [remove("share_count"), add("tries", "share_count")])
def test_a_caller_that_never_names_the_class_is_open(draft, change):
    client = "class Client:\n    def unlock(self, share_count, key):\n        pass\n"
    caller = "def start(client):\n    client.unlock(5, 'k')\n"
    made = draft({"client.py": client, "start.py": caller}, change)
    assert [place[:2] for place in made.open] == [("start.py", 2)]


def test_a_bundled_copy_of_a_function_is_no_rival(draft):
    function = "function makeBranch(name, signOff) {}\n"
    files = {"a.js": function, "dist/index.js": function, "b.js": "makeBranch('a', true);\n"}
    assert draft(files, remove("signOff")).tree.text("b.js") == "makeBranch('a');\n"
