"""A default has to take effect, not merely be written down."""

import pytest
from rewriting.drafting import add, set_value

# Each file, a change, and text that the file holds when the change is made rightly.
DEFAULTS = {
    "or_can_never_be_off.js": (
        "function compresses(options) {\n  return options.useGzip || false;\n}\n",
        set_value("useGzip", "true"),
        "options.useGzip ?? true",
    ),
    "copied_or.js": (
        """\
function Client(options) {
  this.useTls = options.useTls || false;
  this.useProxy = options.useProxy || false;
}
""",
        add("useGzip", "useProxy", value="true"),
        "options.useGzip ?? true",
    ),
    "on_unless_false.js": (
        """\
function Client(options) {
  this.useTls = options.useTls !== false;
  this.useProxy = options.useProxy !== false;
}
""",
        add("useGzip", "useProxy", value="false"),
        "options.useGzip === true",
    ),
    "flag.py": (
        """\
parser.add_argument("--use-gzip", action="store_true")


def send(use_gzip=False):
    return use_gzip
""",
        set_value("use_gzip", "True"),
        None,
    ),
    "unit.go": (
        'package app\n\nimport "time"\n\nconst defaultReadTimeout = 30 * time.Second\n',
        set_value("ReadTimeout", "45"),
        "45 * time.Second",
    ),
    "mutable.py": (
        '@dataclass\nclass Peer:\n    host: str = ""\n    user: str = ""\n',
        add("tags", "user", type="list[str]", value="[]"),
        "default_factory=list",
    ),
    "missing_import.py": (
        "POOL_SIZE = 4\nREAD_TIMEOUT = 30\n",
        set_value("READ_TIMEOUT", "timedelta(seconds=5)"),
        "from datetime import timedelta",
    ),
    "missing_import.go": (
        "package app\n\ntype Options struct {\n\tPoolSize    int\n\tReadTimeout int\n}\n",
        add("IdlePeriod", "ReadTimeout", type="time.Duration"),
        '"time"',
    ),
    "quoted_truth.py": ('USE_GZIP = "false"\n', set_value("USE_GZIP", "true"), '= "true"'),
    "unquoted_word.py": ('SAME_SITE = "Lax"\n', set_value("SAME_SITE", "Strict"), '= "Strict"'),
    "Dockerfile": (
        "FROM scratch\nENV READ_TIMEOUT 30\n",
        set_value("READ_TIMEOUT", "45"),
        "ENV READ_TIMEOUT 45",
    ),
}


@pytest.mark.parametrize("path", DEFAULTS)
def test_a_default_takes_effect_or_goes_to_a_person(right_or_asks, path):
    right_or_asks(path, *DEFAULTS[path])
