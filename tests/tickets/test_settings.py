"""`.paramwright.toml` as people save and type it."""

import pytest

from paramwright.state import SETTINGS_FILE, BadInput, Settings, Splice
from paramwright.tools.code.tree import Tree
from paramwright.tools.services.settings import read_settings
from support.repos import git, make_repo

TEXT = '# 저장소 규칙\nChecks = "pytest -q"\ncheck-timeout = 60\nlabels = ["설정 변경"]\n'


def tree_with(folder, files):
    repo = make_repo(folder, files)
    return Tree(repo, git(repo, "rev-parse", "HEAD"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_settings_saved_on_windows(tmp_path, encoding):
    tree = tree_with(tmp_path, {SETTINGS_FILE: TEXT.replace("\n", "\r\n").encode(encoding)})
    expected = Settings(checks=["pytest -q"], check_timeout=60, labels=["설정 변경"])
    assert read_settings(tree) == expected


def test_an_edit_of_the_run_cannot_change_the_settings(tmp_path):
    tree = tree_with(tmp_path, {"a.py": ""})
    tree.splice(SETTINGS_FILE, [Splice(0, 0, "network = true")])
    assert read_settings(tree) == Settings()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('cheks = "x"', "`cheks` is not a known key; did you mean `checks`?"),
        ('jira_url = "https://example.invalid"', "`jira_url` is not a known key"),
        ('openai_base_url = "https://example.invalid"', "`openai_base_url` is not a known key"),
        ("checks = “pytest”", "curly quotes"),
        ("checks = pytest", "line 1"),
        ('checks = ""', "`checks` should have at least 1 character"),
        ("network\u00a0= true", "U+00A0"),
        (r'protected = "src\gen"', "single quotes"),
        ("check_timeout = 0", "`check_timeout` should be greater than 0"),
        ('branch = "x/{ticket}"', "`branch` holds {ticket}, but its fields are {key}, {slug}"),
        ('title = "{title.__class__}"', "`title` holds {title.__class__}"),
        ('branch = "main"', "needs {slug} or {key}"),
        ('branch = "my branch/{slug}"', "not a name that git allows"),
    ],
)
def test_a_faulty_setting_is_refused_with_its_cause(tmp_path, line, message):
    with pytest.raises(BadInput, match=SETTINGS_FILE) as refusal:
        read_settings(tree_with(tmp_path, {SETTINGS_FILE: f"{line}\n"}))
    assert message in str(refusal.value)
