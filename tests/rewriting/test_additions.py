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
}


@pytest.mark.parametrize("case", ADDITIONS)
def test_an_addition(expect, case):
    expect(*ADDITIONS[case])


def test_a_conversion_that_only_the_sibling_has_is_open(draft):
    source = """\
def data(self):
    if hasattr(self, "send_mail"):
        self.send_mail = str(self.send_mail).lower()
    return dump(self)
"""
    made = draft({"user.py": source}, add("is_external", "send_mail"))
    assert [line for _, line, _ in made.open] == [2]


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
