"""A member follows its class's change, and a member of another class does not."""

import pytest
from rewriting.drafting import remove, rename

GO_TYPES = """
 package media

 type Audio struct {
-\tTitle string
+\tLabel string
 }

 type Video struct {
 \tTitle string
 }

 type Song struct {
 \tAudio
 }

 type Album struct {
 \tTracks []*Audio
 \tClip   Video
 }

 func NewSong() *Song { return nil }

 func (a *Album) First() (*Audio, error) { return nil, nil }
"""
GO_USES = """
 package media

 func show(album *Album) {
 \tfor _, track := range album.Tracks {
-\t\tprint(track.Title, album.Clip.Title)
+\t\tprint(track.Label, album.Clip.Title)
 \t}
 \tsong := NewSong()
 \tfirst, _ := album.First()
-\tprint(song.Title, first.Title, album.Tracks[0].Title)
+\tprint(song.Label, first.Label, album.Tracks[0].Label)
 }
"""
GO_LITERALS = """
 package media

-var audios = []Audio{{Title: "a"}}
+var audios = []Audio{{Label: "a"}}
 var videos = []Video{{Title: "b"}}
"""


def test_go_fields_are_followed_through_types_in_files_that_never_name_the_struct(expect):
    diffs = {"types.go": GO_TYPES, "show.go": GO_USES, "all.go": GO_LITERALS}
    expect(diffs, rename("Title", "Label", scope=["Audio"]))


def test_java_accessors_are_followed_through_getters_and_subclasses(expect):
    diffs = {
        "Audio.java": """
 class Audio {
-    private String title;
-    String getTitle() { return title; }
+    private String label;
+    String getLabel() { return label; }
 }
""",
        "Album.java": """
 class Album {
     private String title;
     String getTitle() { return title; }
     Song getSong() { return null; }
 }
""",
        "Song.java": """
 class Song extends Audio {
     @Override
-    String getTitle() { return ""; }
+    String getLabel() { return ""; }
 }
""",
        "Show.java": """
 class Show {
     String show(Album album) {
-        return album.getTitle() + album.getSong().getTitle();
+        return album.getTitle() + album.getSong().getLabel();
     }
 }
""",
    }
    expect(diffs, rename("title", "label", scope=["Audio"]))


def test_an_override_of_a_member_outside_the_scope_is_open(draft):
    files = {
        "Event.java": "interface Event {\n    String getEventName();\n}\n",
        "Push.java": "class Push implements Event {\n    String eventName;\n    @Override\n"
        "    public String getEventName() { return eventName; }\n}\n",
    }
    made = draft(files, rename("eventName", "kind", scope=["Push"]))
    assert [place[:2] for place in made.open] == [("Push.java", 4)]


def test_a_keyword_stays_where_its_function_is_outside_the_scope(expect):
    diff = """
 class Fetcher:
     def __init__(self, max_wait=1):
         self.max_wait = max_wait


 class Consumer:
-    def __init__(self, max_wait=1):
-        self.fetcher = Fetcher(max_wait=max_wait)
+    def __init__(self, patience=1):
+        self.fetcher = Fetcher(max_wait=patience)
"""
    expect({"app.py": diff}, rename("max_wait", "patience", scope=["Consumer"]))


METHODS = """\
class State:
    def subscribe(self, listener=None):
        pass


class Consumer:
    def subscribe(self, listener=None):
        pass


"""


@pytest.mark.parametrize(
    "maker, keyword, is_open",
    [("State()", "hook", False), ("Consumer()", "listener", False), ("load()", "listener", True)],
)
def test_a_keyword_follows_the_class_of_the_method(draft, maker, keyword, is_open):
    use = f"def run():\n    it = {maker}\n    it.subscribe(listener=1)\n"
    made = draft({"app.py": METHODS + use}, rename("listener", "hook", scope=["State.subscribe"]))
    assert made.tree.text("app.py").endswith(f"it.subscribe({keyword}=1)\n")
    assert bool(made.open) == is_open


def test_a_removed_go_field_takes_its_values_and_assertions(expect):
    code = """
 package app

 type Beat struct {
 \tKind int
-\tSize int
 }

 type Request struct {
 \tKind int
 \tSize int
 }

-var first = Beat{1, 2}
+var first = Beat{1}

 func (b *Beat) request() Request {
 \treturn Request{
 \t\tKind: b.Kind,
-\t\tSize: b.Size,
 \t}
 }
"""
    test = """
 package app

 func check(t *testing.T, beat Beat) {
 \tprint(beat.Kind)
-\tif beat.Size != 2 {
-\t\tt.Error("size")
-\t}
 }
"""
    expect({"app.go": code, "app_test.go": test}, remove("Size", scope=["Beat"]))


SIGNER = "class Signer:\n    def __init__(self, salt=None):\n        self.salt = salt\n"


@pytest.mark.parametrize("callee", ["Signer", "self.signer", "signer"])
def test_a_keyword_stays_where_its_callee_is_in_another_file_or_unknown(draft, callee):
    source = (
        "class Packer:\n    def __init__(self, signer, salt=None):\n        self.signer = signer\n"
        f"        self.salt = salt\n        self.first = {callee}(salt=salt)\n"
    )
    made = draft({"a.py": SIGNER, "b.py": source}, rename("salt", "realm", scope=["Packer"]))
    assert f"{callee}(salt=realm)" in made.tree.text("b.py")
    assert bool(made.open) == (callee != "Signer")


@pytest.mark.parametrize("other, constant", [("", "PATIENCE"), ("DEFAULT_MAX_WAIT", "MAX_WAIT")])
def test_a_name_from_outside_the_scope_is_renamed_everywhere_or_nowhere(draft, other, constant):
    source = (
        "DEFAULT_{1} = 1\ndef get_max_wait():\n    return 2\nclass Pool:\n"
        "    def __init__(self):\n        self.{0} = get_max_wait() or DEFAULT_{1}\n"
        f"print({other})\n"
    ).format
    files = {"a.py": source("max_wait", "MAX_WAIT")}
    made = draft(files, rename("max_wait", "patience", scope=["Pool"]))
    assert made.tree.text("a.py") == source("patience", constant)
    assert made.open == []


def test_a_member_of_an_object_that_is_named_after_the_class_is_open(draft):
    state = "class TopicState:\n    def follow(self, hook=None):\n        self.hook = hook\n"
    files = {"a.py": state, "b.py": "def follow(self):\n    print(self._topic.hook)\n"}
    made = draft(files, remove("hook", scope=["TopicState.follow"]))
    assert [place[:2] for place in made.open] == [("b.py", 2)]
