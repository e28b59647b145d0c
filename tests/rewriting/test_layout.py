"""New code looks like its neighbours, and removed code leaves no trace."""

import pytest
from rewriting.drafting import add, remove

ADD = add("idle_period", "read_timeout", value="75", description="Pause between two probes.")

ADDITIONS = {
    "chain.java": """
 class Query {
     private int poolSize;
     private int readTimeout;
+    private int idlePeriod = 75;

     Form form() {
         return new Form()
             .with("pool_size", poolSize)
-            .with("read_timeout", readTimeout);
+            .with("read_timeout", readTimeout)
+            .with("idle_period", idlePeriod);
     }
 }
""",
    "shared_line.js": """
-module.exports = { poolSize: 4, readTimeout: 30 };
+module.exports = { poolSize: 4, readTimeout: 30, idlePeriod: 75 };
""",
    "two_statements.js": """
-exports.poolSize = 4; exports.readTimeout = 30;
+exports.poolSize = 4; exports.readTimeout = 30; exports.idlePeriod = 75;
""",
    "no_trailing_comma.py": """
 DEFAULTS = {
     'pool_size': 4,
-    'read_timeout': 30
+    'read_timeout': 30,
+    'idle_period': 75
 }
""",
    "trailing_comment.py": """
 DEFAULTS = {
     "pool_size": 4,  # Connections to keep.
-    "read_timeout": 30  # Seconds to wait for a reply.
+    "read_timeout": 30,  # Seconds to wait for a reply.
+    "idle_period": 75  # Pause between two probes.
 }
""",
    "aligned.tfvars": """
 max_pool_size = 4
 read_timeout  = 30
+idle_period   = 75
""",
    "spaced.toml": """
 # Connections to keep.
 pool_size = 4

 # Seconds to wait
 # for a reply.
 read_timeout = 30
+
+# Pause between two probes.
+idle_period = 75
""",
    "flow.yaml": """
-client: {pool_size: 4, read_timeout: 30}
+client: {pool_size: 4, read_timeout: 30, idle_period: 75}
""",
    "attributes.xml": """
 <beans>
   <property name="poolSize" value="4"/>
   <property name="readTimeout" value="30"/>
+  <property name="idlePeriod" value="75"/>
 </beans>
""",
}


@pytest.mark.parametrize("path", ADDITIONS)
def test_an_addition_follows_its_neighbours(expect, path):
    expect({path: ADDITIONS[path]}, ADD)


def test_only_the_siblings_part_of_a_shared_declaration_is_copied(draft):
    source = "class Logs {\n    private Integer tail, since;\n}\n"
    text = draft({"Logs.java": source}, add("until", "since")).tree.text("Logs.java")
    assert [text.count(name) for name in ("tail", "since", "until")] == [1, 1, 1]


DESCRIBED = {
    "client.py": '''\
class Client:
    """Talks to the server.

    :param pool_size: Connections to keep.
    :param read_timeout: Seconds to wait
        for a reply.
    """

    def __init__(self, pool_size=4, read_timeout=30):
        self._pool_size = pool_size  # Connections to keep.
        self._read_timeout = read_timeout  # Seconds to wait for a reply.

    @property
    def pool_size(self):
        """Connections to keep."""
        return self._pool_size

    @property
    def read_timeout(self):
        """Seconds to wait for a reply."""
        return self._read_timeout
''',
    "cli.py": """\
parser.add_argument("--pool-size", default=4, help="Connections to keep.")
parser.add_argument("--read-timeout", default=30, help="Seconds to wait for a reply.")
""",
    "options.go": """\
package client

type Options struct {
\t// PoolSize is the number of connections to keep.
\tPoolSize int
\t// ReadTimeout is in seconds: how long to wait for a reply.
\tReadTimeout int
}
""",
    "action.yml": """\
inputs:
  pool-size:
    description: Connections to keep.
    default: 4
  read-timeout:
    description: >
      Seconds to wait
      for a reply.
    default: 30
""",
}


@pytest.mark.parametrize("description", [ADD.description, None])
def test_a_copied_comment_never_describes_the_sibling(draft, description):
    for path, text in draft(DESCRIBED, ADD.but(description=description)).texts().items():
        assert "idle" in text.lower(), path
        for words in ("to wait", "for a reply"):
            assert text.count(words) == DESCRIBED[path].count(words), text
        assert not description or "ause between two probes" in text, text


REMOVALS = {
    "only_entry.py": """
-DEFAULTS = {"read_timeout": 30}
+DEFAULTS = {}
""",
    "only_entry.json": """
-{"client": {"read_timeout": 30}}
+{"client": {}}
""",
    "only_statement.py": """
 class Client:
-    def __init__(self, read_timeout=30):
+    def __init__(self):
-        self.read_timeout = read_timeout
+        pass
""",
    "one_left_in_a_tuple.py": """
 class Client:
-    __slots__ = ("pool_size", "read_timeout")
+    __slots__ = ("pool_size",)

-    def __init__(self, pool_size, read_timeout):
+    def __init__(self, pool_size):
         self.pool_size = pool_size
-        self.read_timeout = read_timeout
""",
    "last_keyword_only.py": """
-def connect(host, *, read_timeout=30):
+def connect(host):
     return host
""",
    "guard_and_import.py": """
 import json
-from datetime import timedelta


-def request(pool_size=None, read_timeout=timedelta(seconds=30)):
+def request(pool_size=None):
     body = {}
     if pool_size is not None:
         body["pool_size"] = pool_size
-    if read_timeout is not None:
-        body["read_timeout"] = read_timeout
     return json.dumps(body)
""",
    "Shared.java": """
 class Shared {
-    private Integer readTimeout, poolSize;
+    private Integer poolSize;
 }
""",
    "import.go": """
 package client
-
-import "time"

 type Options struct {
-\tPoolSize    int
+\tPoolSize int
-\tReadTimeout time.Duration
 }
""",
}


@pytest.mark.parametrize("path", REMOVALS)
def test_a_removal_leaves_valid_tidy_code(expect, path):
    expect({path: REMOVALS[path]}, remove("read_timeout"))
