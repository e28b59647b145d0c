"""A repository's own rules, from `.paramwright.toml` in the base commit."""

from .record import Record

SETTINGS_FILE = ".paramwright.toml"


class Settings(Record):
    checks: list[str] | None = None
    """None means the usual command for the repository's ecosystem."""
    check_timeout: int = 900
    network: bool = False
    """Whether confined checks may use the network."""
    regenerate: str | None = None
    protected: list[str] = []
    branch: str = "paramwright/{slug}"
    title: str = "{title}"
    labels: list[str] = []
    reviewers: list[str] = []
    jira_fields: list[str] = []
