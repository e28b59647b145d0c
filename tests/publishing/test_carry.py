"""Merging text, and repeating decisions and free edits on a new draft."""

import random

import pytest

from paramwright.state import Site, Splice
from paramwright.tools.code.ledger import Ledger
from paramwright.tools.code.tree import Tree
from paramwright.tools.publishing.carry import carry
from paramwright.tools.publishing.merge import merge, splices_between
from support.repos import commit


@pytest.mark.parametrize(
    ("before", "after", "onto", "merged"),
    [
        ("a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n"),
        ("f(a, b)\n", "f(a, b)  # why\n", "f(a, c, b)\n", "f(a, c, b)  # why\n"),
        ("a\n", "a\nours\n", "a\nother\n", "a\nours\nother\n"),
        ("a\nb\n", "a\n# on b\nb\n", "a\nother\nb\n", "a\nother\n# on b\nb\n"),
        ("a\n", "a\nsame\n", "z\na\nsame\nmore\n", "z\na\nsame\nmore\n"),
        ("a\r\nb", "a\r\n한\r\nb", "z\r\na\r\nb", "z\r\na\r\n한\r\nb"),
    ],
)
def test_edits_that_stand_side_by_side_merge(before, after, onto, merged):
    assert merge(before, after, onto) == (merged, [])


@pytest.mark.parametrize("onto", ["x\nsize = 7\ny\n", "x\ny\n"])
def test_two_edits_to_one_word_conflict_and_change_nothing(onto):
    merged = merge("x\nsize = 1\ny\n", "x\nsize = 5\ny\n", onto)
    assert merged == (onto, [(2, "size = 1\n", "size = 5\n")])


def test_a_clean_merge_holds_every_edit_of_both_sides():
    chance, clean = random.Random(1), 0
    forms = ["l{0}\n"] * 4 + ["", "{1}{0}\n", "l{0}\n{1}{0}\n"]
    base = "".join(f"l{n}\n" for n in range(8))
    for _ in range(500):
        ours, theirs = (
            "".join(chance.choice(forms).format(n, side) for n in range(8)) for side in "ab"
        )
        merged = merge(base, ours, theirs)
        old, a, b = (set(text.split()) for text in (base, ours, theirs))
        if not merged.conflicts:
            clean += 1
            assert sorted(merged.text.split()) == sorted((a & b) | (a - old) | (b - old))
        rebuilt = bytearray(base.encode())
        for start, end, text in reversed(splices_between(base, ours)):
            rebuilt[start:end] = text.encode()
        assert rebuilt.decode() == ours
    assert clean > 100


def drafted(repo, text):
    """A draft with a site on each line that holds `old`: `total` is open, the rest are edited."""
    tree = Tree(repo, commit(repo, {"code.py": text}))
    sites, start = [], 0
    for number, row in enumerate(text.splitlines(keepends=True), 1):
        end = start + len(row) - 1
        if "old" in row:
            place = {"path": "code.py", "line": number, "end_line": number, "span": (start, end)}
            proposal = [Splice(end, end, " + new")]
            sites.append(
                Site(id=len(sites) + 1, owner=row.split()[0], text=row, toggle=proposal, **place)
            )
        start += len(row)
    ledger = Ledger(tree, sites)
    ledger.take([site.id for site in sites if not site.owner.startswith("total")], "code")
    return ledger


def append_to(ledger, marker, text):
    place = ledger.tree.read("code.py").index(marker.encode()) + len(marker)
    ledger.edit("code.py", [Splice(place, place, text)], "model")


def test_decisions_and_free_edits_carry_to_lines_that_have_changed(repo):
    old = drafted(repo, "a = old\nb = old\ntotal = old\ntotal2 = old\n")
    draft = old.tree.copy()
    old.take([3], "person")
    old.skip([2, 4], "not here", "person")
    old.edit("extra.py", [Splice(0, 0, "made = 1\n")], "model")
    old.delete("NOTES.md", "model")

    new = drafted(repo, "z = old\na = old\nb = old + x\ntotal = old + x\ntotal2 = old\n")
    assert carry(draft, old.tree, old.sites, new) == []

    rows = [
        "z = old + new",
        "a = old + new",
        "b = old + x",
        "total = old + x + new",
        "total2 = old",
    ]
    assert new.tree.text("code.py").splitlines() == rows
    assert [site.fate for site in new.sites] == ["edited", "edited", "skipped", "edited", "skipped"]
    assert (new.tree.text("extra.py"), new.tree.exists("NOTES.md")) == ("made = 1\n", False)


def test_a_carried_edit_settles_its_own_site_and_no_new_neighbour(repo):
    old = drafted(repo, "total = old\n")
    draft = old.tree.copy()
    append_to(old, "total = old", " - new")
    new = drafted(repo, "total = old\ntotal2 = old\n")
    assert carry(draft, old.tree, old.sites, new) == []
    assert new.tree.text("code.py") == "total = old - new\ntotal2 = old\n"
    assert [site.fate for site in new.sites] == ["edited", "open"]


def test_what_does_not_fit_is_named_and_its_site_stays_open(repo):
    old = drafted(repo, "total = old\n")
    draft = old.tree.copy()
    append_to(old, "total = old", " - new")
    old.edit("NOTES.md", [Splice(0, 0, "More\n")], "model")
    commit(repo, {"NOTES.md": None})
    new = drafted(repo, "total = old * 2\n")
    lost = carry(draft, old.tree, old.sites, new)
    assert [text.partition(": ")[0] for text in lost] == ["NOTES.md:1", "code.py:1"]
    assert (new.tree.changed(), new.sites[0].fate) == ([], "open")
