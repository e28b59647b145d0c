"""Tickets as people save and type them."""

import json
import unicodedata

import pytest
import yaml

from paramwright.state import BadInput, Change, Settings, Ticket
from paramwright.tools.services.tickets import changes_in, read_ticket

BLOCK = "changes:\n  - action: add\n    parameter: MAX_FEE\n    type: int\n    value: 0\n"
CHANGE = Change(action="add", parameter="MAX_FEE", type="int", value="0")
TITLE, BODY = "수수료 상한 추가", "MAX_FEE를 추가해 주세요."
FIELDS = {"action": "add", "parameter": "MAX_FEE", "type": "int", "value": 0}
FORMS = {
    "t.md": f"# {TITLE}\n\n{BODY}\n\n```yaml\n{BLOCK}```\n",
    "t.txt": f"{TITLE}\n\n{BODY}\n\n{BLOCK}",
    "front.md": f"---\ntitle: {TITLE}\n{BLOCK}---\n{BODY}\n",
    "t.YML": f"title: {TITLE}\nbody: |\n  {BODY}\n{BLOCK}",
    "fenced.yaml": f"```yaml\ntitle: {TITLE}\nbody: {BODY}\n{BLOCK}```\n",
    "t.json": json.dumps({"title": TITLE, "body": BODY, "changes": [FIELDS]}, ensure_ascii=False),
}
SAVED = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "cp949": lambda text: text.encode("cp949"),
    "utf-16 crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


def read(source):
    return read_ticket(source, Settings())


def change(*lines):
    entry = "\n    ".join(lines)
    [found] = changes_in(f"```yaml\nchanges:\n  - {entry}\n```")
    return found


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FORMS)
def test_every_form_saved_in_every_way_is_the_same_ticket(tmp_path, name, saved):
    (tmp_path / name).write_bytes(SAVED[saved](FORMS[name]))
    assert read(str(tmp_path / name)) == Ticket(title=TITLE, body=BODY, changes=[CHANGE])


@pytest.mark.parametrize("name", FORMS)
def test_every_form_is_recognised_without_a_file_name(name):
    assert read(FORMS[name]) == Ticket(title=TITLE, body=BODY, changes=[CHANGE])


@pytest.mark.parametrize("title", ["MAX_FEE 추가", "MAX_FEE를 추가", "금액 추가", "기본값 변경"])
def test_a_short_korean_ticket_in_cp949(tmp_path, title):
    (tmp_path / "t.txt").write_bytes(title.encode("cp949"))
    assert read(str(tmp_path / "t.txt")).title == title


def test_changes_alone_give_the_title_and_no_prose():
    for source in ({"changes": [FIELDS]}, {"changes": [CHANGE.model_dump()]}, BLOCK):
        assert read(source) == Ticket(title="add MAX_FEE: int = 0", changes=[CHANGE])


def test_a_block_in_a_body_counts_and_leaves_the_prose():
    ticket = read({"title": "Fee", "body": f"Before.\n\n~~~\n{BLOCK}~~~\nAfter."})
    assert (ticket.changes, ticket.body.split()) == ([CHANGE], ["Before.", "After."])


def test_every_block_counts():
    both = f"```yaml\n{BLOCK}```\nand\n```yaml\n{BLOCK.replace('MAX', 'MIN')}```"
    assert [c.parameter for c in changes_in(both)] == ["MAX_FEE", "MIN_FEE"]


@pytest.mark.parametrize(
    "body",
    [
        "```yaml\nrules:\n  - changes:\n      - Dockerfile\n```",
        "Changes:\n- add a fee\n- document it",
        "```python\nchanges: list = [{'action': 1, 'parameter': 2}]\n```",
        "Note: this is prose.\nBody: so is this.\nAnd this.",
    ],
)
def test_other_text_about_changes_stays_prose(body):
    assert read(f"Fee\n\n{body}") == Ticket(title="Fee", body=body)


def test_other_keys_of_front_matter_are_not_lost():
    ticket = read("---\ntitle: Fee\ndefault: 5\n---\nAdd it.")
    assert (ticket.title, ticket.body.split()) == ("Fee", ["Add", "it.", "default:", "5"])


def test_a_long_first_line_stays_whole_in_the_body():
    sentence = "Please add MAX_FEE " + "and so on " * 30 + "with default 7."
    ticket = read(sentence)
    assert ticket.body == sentence and len(ticket.title) <= 120


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((same, same) for same in ["0", "no", "1.10", "010", "1e3", "null", "None", "12:30"]),
        *((same, same) for same in ["[]", "[1.10, 'a']", "{a: 1}", "60 * 60", "Opt.NONE", "!on"]),
        ('"0"', "0"),
        ("'null'", "null"),
        ("'\"abc\"'", '"abc"'),
        ("\"'abc'\"", "'abc'"),
        ('""', '""'),
        ("‘“abc”’", '"abc"'),
        ("１０", "10"),
        ("5  # seconds", "5"),
        ('|\n      "abc"', '"abc"'),
        ("", None),
    ],
)
def test_a_yaml_value_is_source_text(typed, value):
    assert change("action: add", "parameter: p", f"value: {typed}").value == value


@pytest.mark.parametrize(
    ("typed", "value"),
    [('"abc"', '"abc"'), ("“abc”", '"abc"'), ("'1.10'", '"1.10"'), ('"none"', '"none"')],
)
def test_with_a_text_type_yaml_quotes_make_a_string(typed, value):
    assert change("action: add", "parameter: p", "type: str", f"value: {typed}").value == value


def test_a_quoted_none_is_a_null_only_where_the_type_says_so():
    def value(*lines):
        return change("action: add", "parameter: same_site", 'value: "None"', *lines).value

    assert [value(f"type: {name}") for name in ("int", "Optional[str]", "str | None")] == [
        "None"
    ] * 3
    for lines in ([], ["type: str"]):
        with pytest.raises(BadInput, match="for a string, or `value: None` for code"):
            value(*lines)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((same, same) for same in ["1.10", "1e3", "0", "false", '[1.10, "a"]', "{}"]),
        ('"None"', "None"),
        (r'"\"abc\""', '"abc"'),
        ('""', '""'),
        ("null", None),
    ],
)
def test_a_json_value_is_source_text(typed, value):
    ticket = read(f'{{"changes": [{{"action": "add", "parameter": "p", "value": {typed}}}]}}')
    assert ticket.changes[0].value == value


@pytest.mark.parametrize("value", ["0", "1.10", "true", '"1M"', "'a'", '""', "None", "[]", "a.B"])
def test_what_a_program_writes_comes_back(value):
    made = Change(action="set_value", parameter="p", value=value)
    for dump in (yaml.safe_dump, json.dumps):
        assert read(dump({"title": "T", "changes": [made.model_dump()]})).changes == [made]


def test_a_null_is_a_value_only_where_it_was_meant_as_one():
    rename = Change(action="rename", parameter="a", new_name="b")
    assert read(yaml.safe_dump({"changes": [rename.model_dump()]})).changes == [rename]
    ticket = read('{"changes": [{"action": "set_value", "parameter": "p", "value": null}]}')
    assert ticket.changes[0].value == "null"


def test_a_field_that_lost_its_indent_is_not_passed_over():
    with pytest.raises(BadInput, match="`value` is not a known key"):
        read("Fee\n\n" + BLOCK.replace("    value", "value"))


def test_keys_actions_and_names_as_people_type_them():
    found = change(
        "Action: Rename", "Parameter: “old”", "New name: ‘ｎｅｗ’", r"scope: .\a\b.py, C.d"
    )
    assert found == Change(
        action="rename", parameter="old", new_name="new", scope=["a/b.py", "C.d"]
    )
    assert change("action: Set Value", "parameter: p", "value: 1").action == "set_value"
    assert change("action: retype", "parameter: p", "type: int").action == "change_type"


def test_no_break_spaces_from_a_rich_text_editor():
    assert changes_in(f"```\n{BLOCK}```".replace(" ", "\u00a0")) == [CHANGE]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("parameter:", "paramter:", "`paramter` is not a known key; did you mean `parameter`"),
        ("changes:", "chnages:", "did you mean `changes`"),
        ("add", "ad", "did you mean `add`"),
        ("add", "rename", "Change 1: `rename` needs `new_name`"),
        ("type: int", "new_name: X", "`add` takes no `new_name`"),
        ("type: int", "value: 1", "`value` is given twice"),
        ("value: 0", 'value: "abc"', "write `value: '\"abc\"'` for a string, or `value: abc`"),
        ("value: 0", "value: #fff", "`value` on line 5"),
        ("value: 0", "value:\n      - 1", "`value` on line 5"),
        ("    type", "\ttype", "spaces, not tabs"),
        ("MAX_FEE", "[a, b]", "`parameter` must be one piece of text"),
        ("MAX_FEE", "{{name}}", "placeholder"),
        ("MAX_FEE", "<NAME>", "placeholder"),
        ("type: int", "description: a: b", "Line 4 of the YAML, `description: a: b`"),
        ("type: int", "scope: &a [*a]", "nested too deeply"),
    ],
)
def test_a_faulty_block_is_refused_with_its_cause(old, new, message):
    with pytest.raises(BadInput) as refusal:
        read(f"Fee\n```yaml\n{BLOCK.replace(old, new)}```")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.json", b'{"title": "a",\n}', "Line [12] is not valid JSON"),
        ("t.json", "{“title”: “a”}".encode(), "curly quotes"),
        ("t.json", b"[]", "one mapping"),
        ("t.json", b"[" * 100_000, "nested too deeply"),
        ("t.yaml", b"title: a\n---\ntitle: b", "several documents"),
        ("t.md", b" \n<!-- a template's hint -->\n", "empty"),
        ("t.pdf", b"%PDF-1.7\n1 0 obj", "not plain text"),
        ("t.md", b"log line\n" * 60_000, "limit of 500,000 characters"),
        ("t.md", b"x" * 3_000_000, "limit of 500,000 characters"),
        ("t.json", json.dumps({"changes": [FIELDS] * 201}).encode(), "at most 200 changes"),
    ],
    ids=lambda item: item if isinstance(item, str) else "",
)
def test_a_faulty_file_is_refused_with_its_name(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=f"{name}: .*{message}"):
        read(str(tmp_path / name))


@pytest.mark.parametrize(
    "name", ["tciket.md", "tickets/12", "my ticket.yaml", "./a b c.md", r"C:\a b\t.json", "티켓.md"]
)
def test_a_missing_file_is_not_taken_for_prose(name):
    with pytest.raises(BadInput, match="There is no file"):
        read(name)


@pytest.mark.parametrize(
    "sentence", ["Rename fee to cost in config.yaml", "MAX_FEE추가", "a " * 200]
)
def test_a_sentence_is_not_taken_for_a_file(sentence):
    assert sentence.strip() in read(sentence).text


def test_a_folder_and_an_unknown_url_are_refused(tmp_path):
    with pytest.raises(BadInput, match="There is no file"):
        read(str(tmp_path))
    with pytest.raises(BadInput, match="neither a Jira ticket nor a GitHub issue"):
        read("https://example.invalid/page")
