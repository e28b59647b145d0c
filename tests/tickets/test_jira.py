"""Jira through its real client library, against a stand-in on loopback."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from paramwright.state import BadInput, Change, ServiceError, Settings
from paramwright.tools.services.tickets import (
    ask_on_ticket,
    check_jira,
    link_ticket,
    read_ticket,
    search_jira,
)
from support.jira_server import TOKEN, JiraServer, doc, node, text

YAML = "changes:\n  - action: add\n    parameter: MAX_FEE_AMT\n    value: [1, 2]"
PULL = "https://forge.example.invalid/team/app/pull/"


def read(name="FEE-1", **settings):
    return read_ticket(name, Settings(**settings))


@pytest.fixture
def ticket(jira):
    jira.add("FEE-1", "Add a fee")
    return read()


def test_a_key_or_any_of_its_urls_gives_the_ticket_and_its_changes(jira):
    jira.add_with_block("FEE-1", "Add a fee", YAML)
    jira.moved["OLD_2-7"] = "FEE-1"
    pages = ["browse/FEE-1?focusedCommentId=3", "projects/X/boards/1?selectedIssue=FEE-1"]
    for name in ["FEE-1", "fee-1", "OLD_2-7", *(f"{jira.url}/{page}" for page in pages)]:
        found = read(name)
        assert found.changes == [Change(action="add", parameter="MAX_FEE_AMT", value="[1, 2]")]
        assert (found.title, found.body, found.key) == ("Add a fee", "", "FEE-1")
        assert found.url == f"{jira.url}/browse/FEE-1"


def test_a_null_description_is_an_empty_body(ticket):
    assert (ticket.body, ticket.has_prose) == ("", False)


def test_a_document_keeps_names_and_values(start_jira):
    def row(*cells):
        return node("tableRow", *(node("tableCell", node("paragraph", cell)) for cell in cells))

    white = {"type": "textColor", "attrs": {"color": "#FFFFFF"}}
    description = doc(
        node("paragraph", "Add MAX_", text("FEE", "strong"), text("UNSEEN", white)),
        node("paragraph", text("MIN_", "code"), text("FEE", "code"), " ", text("5", "strike")),
        node("table", row("name", "default"), row("A_B_C", "[1, 2]")),
        node("paragraph", node("mention", text="@Owner"), node("hardBreak")),
        node("paragraph", node("date", timestamp="86400000")),
        node("bulletList", node("listItem", node("paragraph", "So:"), node("codeBlock", YAML))),
    )
    start_jira().add("FEE-1", "Fee", description)
    found = read()
    assert [line for line in found.body.split("\n") if line] == [
        "Add MAX_FEE",
        "`MIN_FEE` ~~5~~",
        "| name | default |",
        "| A_B_C | [1, 2] |",
        "@Owner",
        "1970-01-02",
        "- So:",
    ]
    assert found.changes[0].value == "[1, 2]"


@pytest.mark.parametrize(
    ("markup", "body"),
    [
        (r"Add {{A\_B}} with [1, 2]", "Add `A_B` with [1, 2]"),
        (r"\[1, 2\] and \{a\}, 2*3*4, _private_name_", "[1, 2] and {a}, 2*3*4, _private_name_"),
        ("{{{}A_B{}}} MAX{_}FEE{_}AMT A&#95;B", "`A_B` MAX_FEE_AMT A_B"),
        ("{_}A_B{_} and C_{*}D{*}", "A_B and C_D"),
        ("h2. Why\r\n{color:red}now{color}{color:#ffffff}UNSEEN{color}", "## Why\nnow"),
        (r"{noformat}a\_b {{c}}{noformat}", "```\na\\_b {{c}}\n```"),
    ],
)
def test_wiki_markup_keeps_names_and_values(start_jira, markup, body):
    start_jira(cloud=False).add("FEE-1", "Fee", markup)
    assert read().body == body


@pytest.mark.parametrize("tag", ["code", "code:java", "code:title=a|language=yaml", "noformat"])
def test_any_wiki_code_block_can_state_the_changes(start_jira, tag):
    end = tag.partition(":")[0]
    start_jira(cloud=False).add("FEE-1", "Fee", f"See: {{{tag}}}{YAML}{{{end}}} Thanks")
    assert read().changes[0].parameter == "MAX_FEE_AMT"


def test_all_comments_arrive_in_order_with_restricted_ones_marked(jira, ticket):
    jira.comment("FEE-1", "Staff only", visibility={"type": "role", "value": "Staff"})
    jira.comment("FEE-1", "Agents only", jsdPublic=False)
    for number in range(98):
        jira.comment("FEE-1", f"Remark {number}")
    jira.comment("FEE-1", "Correction: the default is 7")
    found = read()
    assert [c.restricted for c in found.comments] == [True, True] + [False] * 99
    assert found.text.endswith("Correction: the default is 7")


def test_custom_fields_named_in_the_settings(jira):
    jira.fields |= {"customfield_1": "Default", "customfield_2": "Kind", "customfield_3": "Cost"}
    jira.add("FEE-1", "Fee", customfield_1=5.0, customfield_2=[{"value": "int"}], customfield_3=9)
    assert read(jira_fields=["default", "customfield_2"]).body == "Default: 5\n\nKind: int"
    with pytest.raises(BadInput, match="did you mean `Default`"):
        read(jira_fields=["Defualt"])


def test_a_scoped_token_uses_the_gateway_and_links_to_the_site(start_jira):
    jira = start_jira(scoped=True)
    jira.add("FEE-1", "Fee")
    found = read(f"{jira.site}/browse/FEE-1")
    link_ticket(found, f"{PULL}1", "Done")
    assert (found.url, len(jira.links["FEE-1"])) == (f"{jira.site}/browse/FEE-1", 1)


def test_search_follows_every_page(jira):
    keys = [f"FEE-{number}" for number in range(120)]
    for key in [*keys, "TAX-1"]:
        jira.add(key, "Fee")
    assert search_jira("project = FEE") == keys
    assert search_jira("project = NONE") == []
    with pytest.raises(BadInput, match="Error in the JQL"):
        search_jira("project FEE")


def test_an_expired_token_is_named_and_not_taken_for_no_tickets(jira, ticket, monkeypatch):
    assert "as Robot" in check_jira()
    monkeypatch.setenv("JIRA_API_TOKEN", "expired-token")
    for attempt in (read, check_jira, lambda: search_jira("project = FEE")):
        with pytest.raises(ServiceError, match="did not accept JIRA_API_TOKEN"):
            attempt()


@pytest.mark.parametrize(
    "answer",
    [
        {"body": "<html>Log in</html>"},
        {"body": {"issues": []}, "headers": {"X-Seraph-LoginReason": "AUTHENTICATED_FAILED"}},
    ],
)
def test_a_200_that_is_a_failed_login(start_jira, answer):
    start_jira().fail("GET", "search/jql", 200, **answer)
    with pytest.raises(ServiceError, match="JIRA_API_TOKEN"):
        search_jira("project = FEE")


def test_a_missing_ticket_and_missing_variables_are_bad_input(jira, monkeypatch):
    with pytest.raises(BadInput, match="no ticket FEE-1"):
        read()
    for name in ("JIRA_API_TOKEN", "JIRA_URL"):
        monkeypatch.delenv(name)
        with pytest.raises(BadInput, match=f"[Ss]et {name}"):
            read()


def test_the_token_goes_to_no_other_host(jira, ticket):
    with JiraServer() as other:
        with pytest.raises(BadInput, match="the token is for"):
            read(f"{other.url}/browse/FEE-1")
        jira.fail("GET", "FEE-1", 302, headers={"Location": f"{other.url}/login"})
        with pytest.raises(ServiceError, match="redirect"):
            read()
        assert other.requests == []


@pytest.mark.parametrize("status", [403, 429, 503])
def test_retry_after_is_obeyed_up_to_a_cap(start_jira, status):
    jira = start_jira()
    jira.add("FEE-1", "Fee")
    jira.fail("GET", "FEE-1", status, headers={"Retry-After": 0}, times=3)
    assert read().title == "Fee"
    jira.fail("GET", "FEE-1", status, headers={"Retry-After": 0}, times=4)
    with pytest.raises(ServiceError, match="busy"):
        read()
    jira.fail("GET", "FEE-1", status, headers={"Retry-After": 3600})
    with pytest.raises(ServiceError, match="pause of 3600 seconds"):
        read()


def test_reruns_leave_one_link_and_one_comment(jira, ticket):
    link_ticket(ticket, None, "On a branch")
    link_ticket(ticket, f"{PULL}1", "Unverified")
    link_ticket(ticket, f"{PULL}2", "Verified")
    writes = sum(request.method == "PUT" for request in jira.requests)
    link_ticket(ticket, f"{PULL}2", "Verified")
    [comment], [link] = jira.comments["FEE-1"], jira.links["FEE-1"]
    assert link["object"]["url"] == f"{PULL}2"
    assert f"{PULL}2" in str(comment) and "Verified" in str(comment)
    assert sum(request.method == "PUT" for request in jira.requests) == writes
    assert read().comments == []


def test_each_repository_keeps_its_own_link(jira, ticket):
    for url in (f"{PULL}1", PULL.replace("app", "api") + "1") * 2:
        link_ticket(ticket, url, "Done")
    assert len(jira.links["FEE-1"]) == len(jira.comments["FEE-1"]) == 2


def test_a_comment_stored_before_a_502_is_not_posted_twice(jira, ticket):
    jira.fail("POST", "comment", 502, stored=True)
    link_ticket(ticket, f"{PULL}1", "Done")
    assert len(jira.comments["FEE-1"]) == len(jira.links["FEE-1"]) == 1


def test_a_comment_that_was_not_stored_is_an_outage(jira, ticket):
    jira.fail("POST", "comment", 502)
    with pytest.raises(ServiceError):
        link_ticket(ticket, f"{PULL}1", "Done")


def test_a_token_that_may_not_link_gives_a_note_and_still_comments(jira, ticket):
    jira.fail("POST", "remotelink", 403, body={"errorMessages": ["No Link Issue Permission"]})
    assert "No Link Issue Permission" in link_ticket(ticket, f"{PULL}1", "Done")
    assert len(jira.comments["FEE-1"]) == 1


def test_a_folder_named_after_the_key_is_not_the_ticket(ticket, tmp_path, monkeypatch):
    (tmp_path / "FEE-1").mkdir()
    monkeypatch.chdir(tmp_path)
    assert read() == ticket


def test_only_our_own_comment_is_ever_edited(jira, ticket):
    link_ticket(ticket, f"{PULL}1", "First")
    copy = jira.comment("FEE-1", jira.comments["FEE-1"].pop()["body"])
    jira.comment("FEE-1", "Paramwright should use 7", author="Robot")
    link_ticket(ticket, f"{PULL}1", "Second")
    assert "First" in str(copy) and len(jira.comments["FEE-1"]) == 3
    assert [comment.body for comment in read().comments] == ["Paramwright should use 7"]


def test_a_summary_stays_text_and_holds_no_token(start_jira):
    jira = start_jira(cloud=False)
    jira.add("FEE-1", "Fee")
    link_ticket(read(), None, f"{{noformat}} [~admin] {TOKEN} " + "x" * 50_000)
    _, inert, _ = jira.comments["FEE-1"][0]["body"].split("{noformat}")
    assert "[~admin]" in inert and TOKEN not in json.dumps(jira.comments)


def test_each_question_is_posted_once_and_as_restricted_as_the_comments(jira, ticket):
    with ThreadPoolExecutor() as runs:
        list(runs.map(ask_on_ticket, [ticket] * 4, ["Which `sibling`?"] * 4))
    jira.comment("FEE-1", "Use 7", visibility=(staff := {"type": "role", "value": "Staff"}))
    ask_on_ticket(ticket, "Is 7 in cents?")
    assert [c.get("visibility") for c in jira.comments["FEE-1"]] == [None, staff, staff]
    assert [comment.body for comment in read().comments] == ["Use 7"]
