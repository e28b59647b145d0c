"""Screens in a narrow terminal, with letters that take two columns."""

import re

import pytest
from rich.cells import cell_len

from support.cli import cli
from support.repos import branches, commit

TITLE = "재시도 횟수의 기본값을 바꾸고 관련된 설정과 문서를 모두 함께 고쳐 주세요"


@pytest.fixture(autouse=True)
def narrow(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")


def ticket(folder, name, value):
    file = folder / name
    change = f"{{action: set_value, parameter: retry_count, value: {value}}}"
    file.write_text(f"title: {TITLE}\nchanges: [{change}]\n", encoding="utf-8")
    return file


def widest(text):
    return max(map(cell_len, text.splitlines()))


def test_the_ledger_and_impact_fit(repo):
    commit(repo, {"설명/안내서.md": f"retry_count: {TITLE} {TITLE}\n"})

    ran = cli("set", "retry_count", "4", stdin="l\n", terminal=True)

    ledger = re.search(r"Ledger.*?\n\n", ran.err, re.DOTALL)[0]
    assert "설명/안내서.md:1" in ledger
    assert 78 <= widest(ledger) <= 80
    assert 78 <= widest(cli("impact", "retry_count", terminal=True).out) <= 80


@pytest.mark.parametrize("terminal", [False, True])
def test_tables_keep_their_columns_and_whole_names(repo, tmp_path, terminal):
    tickets = [ticket(tmp_path, "재시도 횟수.yaml", 4), ticket(tmp_path, "retries.yaml", 5)]

    batch = cli("batch", *tickets, "--yes", "--no-checks", terminal=terminal).out
    listed = cli("runs", terminal=terminal).out

    before_stage = re.findall(r"^(.+  )(?:Stage|done)  ", batch, re.MULTILINE)
    assert [cell_len(text) for text in before_stage] == [30, 30, 30]
    for screen in (batch, listed):
        assert all(branch in screen for branch in branches(repo))
        assert widest(screen) <= 80 or not terminal


def test_a_message_breaks_between_words_and_never_inside_a_command(repo):
    piped = cli("run", "Add a timeout.").err
    shown = re.search("Error.*", cli("run", "Add a timeout.", terminal=True).err, re.DOTALL)[0]

    assert (piped.count("\n"), shown.split()) == (1, piped.split())
    assert widest(shown) <= 80
    assert re.findall("`.*?`", shown) == re.findall("`.*?`", piped)
