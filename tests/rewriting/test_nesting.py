"""A nested setting is named by its path."""

from rewriting.drafting import add, remove, rename, set_value

VALUES = "web:\n  replicas: 2\n  maxSurge: 1\nworker:\n  replicas: 2\n"
WEB = "spec:\n  replicas: {{ .Values.web.replicas }}\n  maxSurge: {{ .Values.web.maxSurge }}\n"
WORKER = "spec:\n  replicas: {{ .Values.worker.replicas }}\n"
CHART = {"values.yaml": VALUES, "templates/web.yaml": WEB, "templates/worker.yaml": WORKER}


def test_a_value_is_set_under_its_own_key_alone(draft):
    made = draft(CHART, set_value("worker.replicas", "5"))
    assert made.texts() == CHART | {"values.yaml": VALUES.removesuffix("2\n") + "5\n"}
    assert made.open == made.doubts == []


def test_a_rename_reaches_the_templates_that_read_the_path(draft):
    wanted = CHART | {
        "values.yaml": VALUES.replace("replicas", "podCount", 1),
        "templates/web.yaml": WEB.replace("web.replicas", "web.podCount"),
    }
    by_path = rename("web.replicas", "web.podCount")
    for change in (by_path, rename("replicas", "podCount", scope=["web"])):
        made = draft(CHART, change)
        assert made.texts() == wanted
        assert made.open == made.doubts == []


def test_a_key_is_added_beside_its_sibling(draft):
    made = draft(CHART, add("web.maxUnavailable", "web.maxSurge", value="0"))
    assert "  maxSurge: 1\n  maxUnavailable: 0\nworker" in made.tree.text("values.yaml")
    line = "  maxUnavailable: {{ .Values.web.maxUnavailable }}\n"
    assert made.tree.text("templates/web.yaml") == WEB + line


def test_a_key_is_not_moved_to_another_parent(draft):
    assert "not under web" in draft(CHART, rename("web.maxSurge", "worker.maxSurge")).doubts[0]


def test_a_use_that_shows_no_path_is_open(draft):
    template = "{{- with .Values.web }}\ncount: {{ .replicas }}\n{{- end }}\n"
    made = draft(CHART | {"templates/with.yaml": template}, remove("web.replicas"))
    assert [place[:2] for place in made.open] == [("templates/with.yaml", 2)]


def test_code_that_reads_the_path_follows(draft):
    code = 'web = config["web"]["replicas"]\nworker = config["worker"]["replicas"]\n'
    made = draft({"values.yaml": VALUES, "app.py": code}, rename("web.replicas", "web.count"))
    assert made.tree.text("app.py") == code.replace("replicas", "count", 1)
    assert made.open == []
