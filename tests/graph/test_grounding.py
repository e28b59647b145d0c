"""A model's reading of a ticket, checked against the ticket's words."""

import pytest

from paramwright.state import Change
from paramwright.tools.grounding import ungrounded


def add(value=None, name="MAX_AGE"):
    return [Change(action="add", parameter=name, value=value)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("MAX_AGE를 추가, 기본값 0", "0"),
        ("Add maxAge, default 60,000.", "60_000L"),
        ("Add `--max-age`, optional.", "None"),
        ("Add MAX_AGE, Unset by default", "types.Unset"),
        ("Add MAX_AGE, default 1d", '"1d"'),
        ("Add MAX_AGE, starting at zero", "0"),
        ("Add MAX_AGE, default -1", "-1"),
        ("Add MAX_AGE, the top of 1-5", "5"),
        ('Add MAX_AGE, default ":"', 'b":"'),
        ("Add MAX_AGE, default 30 seconds", "30_000"),
        ("Add MAX_AGE, default 5 minutes", "5 * 60 * 1000"),
        ("MAX_AGE 추가, 기본값은 5분입니다", "300"),
        ("Add MAX_AGE, default 7 days", "timedelta(days=7)"),
        ("Add MAX_AGE, default 30s", "30 * time.Second"),
        ("Add MAX_AGE, `red` and `blue` unless given", '["red", "blue"]'),
        ("Add MAX_AGE, default 5.\nLater comment: make the default 7", "7"),
    ],
)
def test_what_the_ticket_gives_is_accepted(text, value):
    assert ungrounded(add(value), text) == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Add MAX_AGE", "30"),
        ("Add MAX_AGE, default 50", "5"),
        ("Add MAX_AGE, default 0.5", "0"),
        ("Add MAX_AGE, default 50", None),
        ("Add MAX_AGE, default true", "False"),
        ("MAX_AGE 추가, 기본값은 7입니다", "None"),
        ("Add MAX_AGE, default 5.\nLater comment: make the default 7", "5"),
        ("Add an age limit", None),
        ("Add MAX_AGE, default 30", "30000"),
        ("Add MAX_AGE, default -1", "1"),
        ("Add MAX_AGE, default 30 seconds", "3000"),
        ("Add MAX_AGE, default 7 days", "timedelta(days=14)"),
        ("Add MAX_AGE, `red` unless given", '["red", "blue"]'),
    ],
)
def test_what_the_ticket_does_not_give_is_doubted(text, value):
    assert len(ungrounded(add(value), text)) == 1
