"""A new parameter has its own type, imports and wording, whatever the sibling has."""

import pytest
from rewriting.drafting import add, remove, rename

# Each: the diffs of a repository's files, and the change that makes them.
ADDITIONS = {
    "another kind of list": (
        {
            "Rule.java": """
 class Rule {
     private List<User> approvers;
+    private List<Branch> branches;
     private Branch main;

     List<User> getApprovers() {
         return approvers;
     }
+
+    List<Branch> getBranches() {
+        return branches;
+    }
 }
"""
        },
        add("branches", "approvers", type="List<Branch>"),
    ),
    "a pointer, imported as elsewhere": (
        {
            "dial.go": '\n package app\n\n import "crypto/tls"\n',
            "options.go": """
 package app

 import (
+\t"crypto/tls"
 \t"time"
 )

 type Options struct {
 \tReadLimit time.Duration
+\tTLSConfig *tls.Config
 }
""",
        },
        add("TLSConfig", "ReadLimit", type="*tls.Config"),
    ),
    "a name that joins an import": (
        {
            "other.py": "\n from datetime import (\n     timedelta,\n )\n",
            "job.py": """
-from datetime import date
+from datetime import date, timedelta


 class Job:
     first_day: date
+    time_limit: timedelta
""",
        },
        add("time_limit", "first_day", type="timedelta"),
    ),
    "the first import of a file": (
        {
            "Other.java": "\n package app;\n\n import java.util.Date;\n",
            "Job.java": """
 package app;
+
+import java.util.Date;

 class Job {
     private String userName;
+    private Date startedAt;
 }
""",
        },
        add("startedAt", "userName", type="Date"),
    ),
    "a type from a module of ours": (
        {
            "other.ts": "\n import { Level, log } from './log';\n",
            "job.ts": """
 import { open } from './files';
+import { Level } from './log';

 export interface Job {
   userName: string;
+  logLevel: Level;
 }
""",
        },
        add("logLevel", "userName", type="Level"),
    ),
    "no default in the docs": (
        {
            "pool.js": """
 /**
  * @param {number} [readTimeout=30000]
+ * @param {number} [idlePeriod]
  */
-function open({ readTimeout }) {}
+function open({ readTimeout, idlePeriod }) {}
"""
        },
        add("idlePeriod", "readTimeout"),
    ),
    "a documented type": (
        {
            "chat.py": '''
-def send(has_history=None):
+def send(has_history=None, is_paid=None):
     """
     :param has_history: Whether old messages show.
     :type has_history: :obj:`bool` or :obj:`None`
+    :param is_paid: Whether it costs.
+    :type is_paid: :obj:`bool` or :obj:`None`
     """
'''
        },
        add("is_paid", "has_history", description="Whether it costs."),
    ),
    "an example in the docs": (
        {
            "defaults.yml": '\n web_user: "www"\n web_mode: "fast"\n+web_accept: "off"\n',
            "README.md": '\n     web_user: "www"\n     web_mode: "fast"\n+    web_accept: "off"\n',
        },
        add("web_accept", "web_mode", value='"off"', description="Whether to accept."),
    ),
    "a remark on the sibling's value, and a prefix that drops": (
        {
            "main.tf": """
 variable "s3_object_class" {
   description = "Storage class"
   default     = "cold" # Or "hot"
 }
+
+variable "s3_acl" {
+  description = "Who may read"
+  default     = "private"
+}

 resource "bucket" "this" {
   class = var.s3_object_class
+  acl   = var.s3_acl
 }
"""
        },
        add("s3_acl", "s3_object_class", value='"private"', description="Who may read"),
    ),
    "operations that are named after the same word": (
        {
            "api.py": """
 class Api:
-    def __init__(self, labels=None, volumes=None):
+    def __init__(self, labels=None, volumes=None, mounts=None):
         self.labels = labels
         self.volumes = volumes
+        self.mounts = mounts

     def get_labels(self):
         return self.get("/labels")

     def get_volumes(self):
         return self.get("/volumes")
"""
        },
        add("mounts", "volumes"),
    ),
    "a function that takes more than the sibling": (
        {
            "bot.py": """
-def edit_caption(chat, message, caption=None):
-    return post(chat, message, {"caption": caption})
+def edit_caption(chat, message, caption=None, mode=None):
+    return post(chat, message, {"caption": caption, "mode": mode})
"""
        },
        add("mode", "caption"),
    ),
    "a default that the sibling does without, in a sorted list": (
        {
            "action.yml": """
 inputs:
   alpha:
     default: 'a'
   beta:
     required: false
   delta:
     required: false
   gamma:
     required: false
+  kappa:
+    required: false
+    default: 'false'
   omega:
     required: false
   sigma:
     required: false
""",
            ".github/workflows/ci.yml": "\n with:\n   alpha: ${{ a }}\n   beta: ${{ b }}\n",
        },
        add("kappa", "beta", value="'false'"),
    ),
    "an optional variable beside a required one": (
        {
            "variables.tf": """
 variable "zone_name" {
   description = "`A` or `B`"
   type        = string
 }
+
+variable "zone_tag" {
+  description = "Zone tag"
+  type        = string
+  default     = null
+}
"""
        },
        add("zone_tag", "zone_name", value="null"),
    ),
    "accessors of another type": (
        {
            "Job.java": """
 class Job {
     @Deprecated
     private boolean runsAlone;
+
+    private Long ownerId;

     boolean isRunsAlone() { return runsAlone; }
+    Long getOwnerId() { return ownerId; }
 }
"""
        },
        add("ownerId", "runsAlone", type="Long"),
    ),
    "a class that is named after the sibling": (
        {
            "Api.java": """
 class Api {
     private UserApi userApi;
+    private TagApi tagApi;
     private JobApi jobApi;

     Api() {
         userApi = new UserApi(this);
+        tagApi = new TagApi(this);
         jobApi = new JobApi(this);
     }
 }
""",
            "TagApi.java": "\n class TagApi {}\n",
        },
        add("tagApi", "userApi", type="TagApi"),
    ),
    "a type that only the value shows": (
        {
            "lists.py": """
-def edit(is_public=True):
+def edit(is_public=True, summary=""):
     data = {}
     if isinstance(is_public, bool):
         data["is_public"] = is_public
+    if isinstance(summary, str):
+        data["summary"] = summary
"""
        },
        add("summary", "is_public", value='""'),
    ),
    "a protocol that has it from its second version on": (
        {
            "v0/join.js": "\n const join = ({ maxIdle }) => send({ maxIdle });\n",
            "v1/join.js": "\n const join = ({ maxIdle, maxAge }) => send({ maxIdle, maxAge });\n",
            "client.js": """
-const start = ({ maxIdle }) => join({ maxIdle });
+const start = ({ maxIdle, maxAge }) => join({ maxIdle, maxAge });
 const versions = {
   0: ({ maxIdle }) => old({ maxIdle }),
   1: ({ maxIdle, maxAge }) => recent({ maxIdle, maxAge }),
 };
""",
        },
        add("maxAge", "maxIdle"),
    ),
    "a set of keys, and a radix": (
        {
            "options.js": """
-const known = { host: 1, port: 1, user: 1, ssl: 1, db: 1, maxIdle: 1 };
+const known = { host: 1, port: 1, user: 1, ssl: 1, db: 1, maxIdle: 1, maxAge: 1 };
 if (options.maxIdle) {
   data.maxIdle = parseInt(options.maxIdle, 10);
 }
+if (options.maxAge) {
+  data.maxAge = parseInt(options.maxAge, 10);
+}
"""
        },
        add("maxAge", "maxIdle"),
    ),
}

# Each file, a change, and the line that must be left to a person.
OPEN = {
    "conversion.py": (
        'if hasattr(user, "send_mail"):\n    user.send_mail = str(user.send_mail).lower()\n',
        add("is_external", "send_mail"),
        1,
    ),
    "extension.py": (
        "def parse(max_line=1):\n    return fast.parse_request(max_line=max_line)\n",
        add("max_body", "max_line", value="2"),
        2,
    ),
    "unkeyed.go": (
        "package a\n\ntype hello struct {\n\tToken string\n\tUseZip bool\n}\n\n"
        'var first = hello{"t", true}\n',
        add("UseTLS", "UseZip"),
        8,
    ),
    "Annotated.java": (
        "class A {\n  Date endsOn;\n  @Written(as = Day.class)\n  Date paidOn;\n}\n",
        add("madeAt", "paidOn"),
        3,
    ),
    "fixed.ini.j2": (
        "apc.ttl={{ app_apc_ttl }}\napc.stat={{ app_apc_stat }}\napc.cli=0\n",
        add("app_apc_cli", "app_apc_stat"),
        2,
    ),
    "worked_out.yaml": (
        "read_cache: ${HOME}/a\nwrite_cache: ${HOME}/a\n",
        add("log_folder", "write_cache"),
        2,
    ),
}


@pytest.mark.parametrize("case", ADDITIONS)
def test_an_addition(expect, case):
    expect(*ADDITIONS[case])


@pytest.mark.parametrize("path", OPEN)
def test_what_cannot_be_copied_is_open(draft, path):
    source, change, line = OPEN[path]
    assert [site[1] for site in draft({path: source}, change).open] == [line]


VARIABLES = """\
variable "pool_size" {
  default = 4
}

variable "read_mode" {
  default = 1
}
"""
ROW = '| <a name="input_{0}_{1}"></a> [{0}\\_{1}](#input\\_{0}\\_{1}) | {2} | `{3}` |\n'
HEAD = "| Name | Description | Default |\n|---|---|---|\n" + ROW.format("pool", "size", "Size", 4)
MODE = ROW.format("read", "mode", "Mode", 1)


@pytest.mark.parametrize(
    ("change", "rows"),
    [
        (
            add("idle_period", "read_mode", value="7", description="Pause"),
            MODE + ROW.format("idle", "period", "Pause", 7),
        ),
        (rename("read_mode", "scan_kind"), ROW.format("scan", "kind", "Mode", 1)),
        (remove("read_mode"), ""),
    ],
)
def test_a_row_with_escaped_underscores(draft, change, rows):
    made = draft({"variables.tf": VARIABLES, "README.md": HEAD + MODE}, change)
    assert made.tree.text("README.md") == HEAD + rows
