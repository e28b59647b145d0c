"""Where a run starts, and the clone that its checks get."""

import os
import subprocess

import pytest

from paramwright.state import BadInput, ServiceError, Splice
from paramwright.tools.services.workspace import Workspace, find_start
from support.publishing import push
from support.repos import commit, git, make_repo


def workspace_on(repo, run_id="run"):
    start = find_start(str(repo))
    return Workspace(run_id, start.repo, start.base)


def edited(workspace):
    tree = workspace.tree()
    tree.splice("settings.py", [Splice(0, 0, "NEW = 1\n")])
    tree.splice("새 폴더/-new.py", [Splice(0, 0, "x = 1\n")])
    tree.delete("NOTES.md")
    return tree


def files_in(folder):
    found = (path for path in folder.rglob("*") if ".git" not in path.parts and path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in found}


def test_a_subfolder_leads_to_the_top_of_its_repository(repo):
    (repo / "deep").mkdir()
    assert find_start(str(repo / "deep")) == (repo, git(repo, "rev-parse", "HEAD"), "main", [])


def test_what_is_no_checkout_is_refused_with_what_to_do(tmp_path):
    with pytest.raises(BadInput, match="There is no folder"):
        find_start(str(tmp_path / "absent"))
    with pytest.raises(BadInput, match="not a git checkout: name one with --repo"):
        find_start(str(tmp_path))
    git(tmp_path, "init", "-q")
    with pytest.raises(BadInput, match="no commits: commit its files first"):
        find_start(str(tmp_path))


def test_reading_a_tree_writes_nothing(repo):
    workspace = workspace_on(repo)
    assert workspace.tree().text("settings.py").startswith("RETRY_LIMIT")
    assert not workspace.folder.exists()


def test_each_checkout_holds_exactly_its_tree_whatever_the_checks_left(repo, tmp_path):
    commit(repo, {".gitignore": "*.log\n", "lib/util.py": "y = 2\n"})
    workspace = workspace_on(repo)
    tree = edited(workspace)
    work = workspace.checkout(tree)
    wanted = {path: tree.saved_bytes(path) for path in tree.paths()}
    assert files_in(work) == wanted

    outside = tmp_path / "outside"
    (work / "lib").rename(outside)
    (outside / "util.py").write_text("kept")
    (work / "lib").symlink_to(outside)
    (work / "out.log").write_text("noise")
    (work / "made.txt").write_text("generated")
    (work / "settings.py").write_text("broken")
    assert {"made.txt", "settings.py"} <= set(workspace.altered())
    assert "out.log" not in workspace.altered()

    assert files_in(workspace.checkout(tree)) == wanted
    assert files_in(outside) == {"util.py": b"kept"}
    assert files_in(workspace.checkout(tree.base())) == files_in(repo)


def test_git_works_inside_the_checkout_and_leaves_the_users_repository_alone(repo):
    git(repo, "tag", "-a", "v1.0", "-m", "Release")
    workspace = workspace_on(repo)
    work = workspace.checkout(edited(workspace))
    assert git(work, "describe") == "v1.0"
    assert "settings.py" in git(work, "diff", "--cached", "--name-only")
    assert git(work, "diff") == ""
    git(work, "branch", "made-by-a-check")
    assert git(repo, "branch", "--list", "made-by-a-check") == ""


def test_a_command_left_in_the_checkouts_git_settings_never_runs(repo, tmp_path):
    workspace = workspace_on(repo)
    work = workspace.checkout(workspace.tree())
    git(work, "config", "filter.left.smudge", f"touch {tmp_path}/ran; cat")
    git(work, "config", "filter.left.clean", f"touch {tmp_path}/ran; cat")
    (work / ".gitattributes").write_text("* filter=left\n")
    (work / "settings.py").touch()
    workspace.altered()
    workspace.checkout(edited(workspace))
    assert not (tmp_path / "ran").exists()


def test_modes_and_links_are_kept(repo):
    (repo / "settings.py").chmod(0o755)
    (repo / "link").symlink_to("settings.py")
    commit(repo, {})
    workspace = workspace_on(repo)
    work = workspace.checkout(edited(workspace))
    assert os.access(work / "settings.py", os.X_OK)
    assert (work / "link").is_symlink()


def test_history_can_be_read_in_the_checkout_of_a_shallow_clone(repo, tmp_path):
    commit(repo, {"more.txt": "more"}, "Second")
    git(tmp_path, "clone", "-q", "--depth=1", repo.as_uri(), "shallow")
    workspace = workspace_on(tmp_path / "shallow")
    assert git(workspace.checkout(edited(workspace)), "log", "--format=%s") == "Second"


def test_a_repository_with_sha256_ids_works(tmp_path):
    subprocess.run(["git", "init", "-q", "--object-format=sha256", tmp_path / "r"], check=True)
    workspace = workspace_on(make_repo(tmp_path / "r", {"settings.py": "A = 1\n", "NOTES.md": "."}))
    assert files_in(workspace.checkout(edited(workspace)))["settings.py"] == b"NEW = 1\nA = 1\n"


def test_any_run_id_gets_its_own_folder_and_is_removed_whole(repo):
    one, other = workspace_on(repo, "../.."), workspace_on(repo, "")
    assert one.folder != other.folder
    assert one.folder.parent == other.folder.parent == workspace_on(repo).folder.parent
    locked = one.checkout(one.tree()) / "cache" / "locked"
    locked.mkdir(parents=True)
    (locked / "file").touch()
    locked.chmod(0o500)
    one.remove()
    assert not one.folder.exists()


def test_a_base_that_this_machine_lacks_is_fetched_or_named(repo, colleague):
    clone = colleague()
    pushed = push(clone, {"more.txt": "more"})
    assert Workspace("run", repo, pushed).tree().text("more.txt") == "more"
    assert git(repo, "for-each-ref", "--format=%(refname)") == "refs/heads/main"

    unpushed = commit(clone, {"more.txt": "private"})
    with pytest.raises(ServiceError, match=f"lacks the run's base commit {unpushed}"):
        Workspace("run", repo, unpushed).tree()


def test_files_that_a_partial_clone_lacks_are_in_the_checkout(repo, tmp_path):
    commit(repo, {"lib/util.py": "y = 2\n"})
    git(repo, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "-q", "--filter=blob:none", "--sparse", repo.as_uri(), "partial")
    workspace = workspace_on(tmp_path / "partial")
    assert files_in(workspace.checkout(workspace.tree())) == files_in(repo)
