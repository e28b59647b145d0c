"""Real git repositories for tests."""

import subprocess


def git(repo, *arguments):
    done = subprocess.run(["git", "-C", str(repo), *arguments], capture_output=True, check=True)
    return done.stdout.decode(errors="surrogateescape").strip()


def commit(repo, files, message="Change files"):
    """Commit files given as text or bytes; None deletes one. Returns the commit."""
    for name, content in files.items():
        path = repo / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.unlink()
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    git(repo, "add", "-A")
    git(repo, "commit", "-q", "--allow-empty", "-m", message)
    return git(repo, "rev-parse", "HEAD")


def make_repo(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-q", "-b", "main")
    git(folder, "config", "user.name", "Test")
    git(folder, "config", "user.email", "test@example.invalid")
    commit(folder, files, "Start")
    return folder


def show(repo, revision, path):
    """A file's exact bytes at a revision."""
    command = ["git", "-C", str(repo), "show", f"{revision}:{path}"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def changed_files(repo, branch, base="main"):
    return sorted(filter(None, git(repo, "diff", "--name-only", "-z", base, branch).split("\0")))


def branches(repo):
    """The branches other than main."""
    names = git(repo, "for-each-ref", "--format=%(refname:short)", "refs/heads").split()
    return [name for name in names if name != "main"]
