"""Which uses of a name a rename takes along, and how it spells the new one."""

import pytest
from rewriting.drafting import add, rename


def test_a_private_name_is_followed_into_tests_and_comments(expect):
    model = """
 class Item:
     def __init__(self):
-        # Saving sets _stored, once it is stored.
-        self._stored = False
+        # Saving sets _from_api, once it is stored.
+        self._from_api = False
"""
    test = "-obj._stored = True\n+obj._from_api = True"
    expect({"model.py": model, "tests/test_model.py": test}, rename("_stored", "_from_api"))


def test_accessors_of_a_name_in_two_styles_take_the_new_one(expect):
    diff = """
 class Event {
-    private String lastSeen_at;
-    String getLastSeen_at() { return lastSeen_at; }
+    private String lastSeenAt;
+    String getLastSeenAt() { return lastSeenAt; }
 }
"""
    expect({"Event.java": diff}, rename("lastSeen_at", "lastSeenAt"))


def test_a_wire_name_that_follows_no_convention_is_open(draft):
    source = 'class Auth {\n    @JsonProperty("hostname")\n    private String hostName;\n}\n'
    made = draft({"Auth.java": source}, rename("hostName", "serverName"))
    assert made.tree.text("Auth.java") == source.replace("hostName", "serverName")
    assert [place[1] for place in made.open] == [2]


def test_the_constant_of_a_class_outside_the_scope_stays(expect):
    diffs = {
        "JobEvent.java": " class JobEvent {\n     static int HOOK_ID = 1;\n }",
        "TagEvent.java": " class TagEvent {\n-    static int HOOK_ID = 2;\n"
        "+    static int ID = 2;\n }",
        "Hooks.java": " class Hooks {\n-    int[] all = {JobEvent.HOOK_ID, TagEvent.HOOK_ID};\n"
        "+    int[] all = {JobEvent.HOOK_ID, TagEvent.ID};\n }",
    }
    expect(diffs, rename("HOOK_ID", "ID", scope=["TagEvent.java", "Hooks.java"]))


def test_terraforms_own_count_stays(expect):
    diff = """
-variable "count" {}
+variable "copies" {}

 resource "server" "this" {
-  count = var.count
+  count = var.copies
   name  = count.index
 }
"""
    expect({"main.tf": diff}, rename("count", "copies"))


def test_a_method_with_the_name_of_plain_data_stays(expect):
    diff = """
-def find(paths, index=0):
-    return paths.index("a") + index
+def find(paths, start=0):
+    return paths.index("a") + start
"""
    expect({"app.py": diff}, rename("index", "start"))


@pytest.mark.parametrize("use", ['open("index.html")', 'show(url == "index")'])
def test_a_common_word_in_a_path_or_a_value_is_open(draft, use):
    made = draft({"app.py": f'pages = config["index"]\n{use}\n'}, rename("index", "contents"))
    assert made.tree.text("app.py") == f'pages = config["contents"]\n{use}\n'
    assert [place[1] for place in made.open] == [2]


def test_a_method_does_not_take_the_name_from_its_own_parameter(draft):
    source = (
        "class Builder {\n    void idSource(Supplier idMaker) {\n        use(idMaker);\n    }\n}\n"
    )
    assert draft({"Builder.java": source}, rename("idMaker", "idSource")).doubts == []


def test_a_new_key_is_spelt_like_the_keys_beside_it(expect):
    python = """
-def search(start=0, expand=None):
+def search(start=0, expand=None, check_query=True):
     return {
         "startAt": start,
         "expand": expand,
+        "checkQuery": check_query,
     }
"""
    expect({"api.py": python}, add("check_query", "expand", value="True"))
    go = """
 package api

 var headers = []string{"user-agent", "content-type"}

 type Guild struct {
 \tOwnerID string `json:"owner_id"`
 }

 type Hello struct {
 \tCompress bool `json:"compress"`
+\tIsMobile bool `json:"is_mobile"`
 }
"""
    expect({"api.go": go}, add("IsMobile", "Compress"))


def test_a_dot_that_only_ends_a_prefix_does_not_join_the_new_words(expect):
    diff = " cache.max_age=1\n-cache.size=2\n+cache.entry_limit=2"
    expect({"app.properties": diff}, rename("cache.size", "cache.entry_limit"))


def test_a_public_function_that_is_named_after_a_private_field_is_open(draft):
    source = (
        "package a\n\ntype Client struct {\n\tmaxWait int\n}\n\n"
        "func WithMaxWait(c *Client) {\n\tc.maxWait = 1\n}\n"
    )
    made = draft({"a.go": source}, rename("maxWait", "patience"))
    assert made.tree.text("a.go") == source.replace("maxWait", "patience")
    assert [place[1] for place in made.open] == [7]


def test_a_name_that_only_loses_a_word_leaves_the_new_name_as_it_is_spelt(draft):
    files = {"a.go": "package a\n\nvar CommentId int\n", "README.md": "Was `fileCommentID`.\n"}
    made = draft(files, rename("fileCommentID", "commentID"))
    assert made.tree.text("a.go") == files["a.go"]


def test_a_word_that_stays_keeps_the_capitals_of_its_place(expect):
    diff = """
 package shop
-type Ref struct{ OrderItemId string }
-func New(orderItemID string) Ref { return Ref{OrderItemId: orderItemID} }
+type Ref struct{ ItemId string }
+func New(itemID string) Ref { return Ref{ItemId: itemID} }
"""
    expect({"ref.go": diff}, rename("OrderItemId", "ItemId"))
