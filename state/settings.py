"""A repository's own rules, from `.paramwright.toml` in the base commit."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints, field_validator

from .record import Record

SETTINGS_FILE = ".paramwright.toml"

_NOT_IN_A_BRANCH = re.compile(r"[\x00-\x20\x7f~^:?*\[\\]|\.\.|//|/\.|\.lock(/|$)|^[-/.]|[/.]$")


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Texts = Annotated[list[Text], BeforeValidator(_listed)]


class Settings(Record):
    """Anyone who can commit can write these, so none says where a token or a prompt goes."""

    checks: Texts | None = None
    """None means the usual command for the repository's ecosystem."""
    check_timeout: int = Field(default=900, gt=0)
    network: bool = False
    """Whether confined checks may use the network."""
    regenerate: Text | None = None
    protected: Texts = []
    branch: Text = "paramwright/{slug}"
    title: Text = "{title}"
    labels: Texts = []
    reviewers: Texts = []
    jira_fields: Texts = []
    """Custom fields, by name or id, that count as part of a Jira ticket."""
    ask_on_ticket: bool = False
    """Whether a run that needs an answer posts its question on the ticket."""

    @field_validator("branch")
    @classmethod
    def _names_a_branch_for_each_ticket(cls, template: str) -> str:
        example = _filled(template, "key", "slug")
        if example == template:
            raise ValueError("needs {slug} or {key}, or all tickets would share one branch")
        if _NOT_IN_A_BRANCH.search(example):
            raise ValueError("is not a name that git allows; use letters, digits, - and /")
        return template

    @field_validator("title")
    @classmethod
    def _is_one_line(cls, template: str) -> str:
        if "\n" in _filled(template, "key", "slug", "title"):
            raise ValueError("must be one line")
        return template


def _filled(template: str, *fields: str) -> str:
    """Only bare fields pass: `str.format` would also follow attributes and indexes."""
    example = re.sub(rf"\{{({'|'.join(fields)})\}}", "x", template)
    if stray := re.search(r"\{[^{}]*\}|[{}]", example):
        allowed = ", ".join(f"{{{field}}}" for field in fields)
        raise ValueError(f"holds {stray[0]}, but its fields are {allowed}")
    return example
