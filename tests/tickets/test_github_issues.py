"""GitHub issues through PyGithub, against a stand-in on loopback."""

import pytest

from paramwright.state import BadInput, ServiceError, Settings
from paramwright.tools.services.tickets import ask_on_ticket, link_ticket, read_ticket
from support.http_server import StandIn

TOKEN = "dummy-github-token-0123456789"
BODY = "<!-- Say what to change -->\r\nPlease.\r\n```yaml\r\nchanges:\r\n- action: remove\r\n  parameter: fee\r\n```"  # noqa: E501
ISSUES = "/api/v3/repos/team/app/issues"


class IssueServer(StandIn):
    def __init__(self):
        super().__init__()
        self.url, self.login, self.comments = f"{self.origin}/team/app/issues/7", "robot", []

    def comment(self, body, login="reporter"):
        self.comments.append({"id": len(self.comments), "body": body, "user": {"login": login}})
        return self.comments[-1]

    def answer(self, request):
        path = request.path.removeprefix(ISSUES)
        if path == "/api/v3/user" and self.login.endswith("[bot]"):
            return 403, {"message": "Resource not accessible by integration"}, {}
        if path == "/api/v3/user":
            return 200, {"login": self.login}, {}
        if path == "/7":
            return 200, {"title": "Drop it", "body": BODY, "url": f"{self.origin}{ISSUES}/7"}, {}
        if request.method == "PATCH":
            self.comments[int(path.removeprefix("/comments/"))].update(request.json)
            return 200, {}, {}
        if path != "/7/comments":
            return 404, {"message": "Not Found"}, {}
        if request.method == "POST":
            return 201, self.comment(request.json["body"], self.login), {}
        page = int(request.query.get("page", 1))
        link = {"Link": f'<{self.origin}{request.path}?page={page + 1}>; rel="next"'}
        rest = self.comments[(page - 1) * 100 :]
        return 200, rest[:100], link if len(rest) > 100 else {}


@pytest.fixture
def github(isolated, monkeypatch):
    with IssueServer() as server:
        monkeypatch.setenv("GITHUB_API_URL", f"{server.origin}/api/v3")
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        yield server


def read(url):
    return read_ticket(url, Settings())


def test_an_issue_with_all_comments_by_people(github):
    for number in range(100):
        github.comment(f"Remark {number}")
    github.comment("This issue is stale", "stale[bot]")
    github.comment("Keep the docs.<!-- UNSEEN -->")
    ticket = read(f"{github.url}#issuecomment-3")
    assert (ticket.title, ticket.body, ticket.key) == ("Drop it", "Please.", "7")
    assert (ticket.url, str(ticket.changes[0])) == (github.url, "remove fee")
    assert (len(ticket.comments), ticket.comments[-1].body) == (101, "Keep the docs.")


def test_a_block_in_a_comment_is_prose_since_anyone_may_comment(github):
    github.comment(BODY.replace("fee", "password"))
    ticket = read(github.url)
    assert len(ticket.changes) == 1 and "password" in ticket.comments[0].body


@pytest.mark.parametrize("login", ["robot", "github-actions[bot]"])
def test_reruns_leave_one_inert_comment_and_one_of_each_question(github, login):
    github.login = login
    ticket, pull = read(github.url), f"{github.origin}/team/app/pull/8"
    github.fail("POST", "comments", 502, stored=True)
    for summary in ("First", "```\nfixes #1 cc @someone"):
        link_ticket(ticket, pull, summary)
        ask_on_ticket(ticket, "Which one?")
    result, question = (comment["body"] for comment in github.comments)
    assert pull in result and "````\n```\nfixes #1 cc @someone\n````" in result
    assert "Which one?" in question and read(github.url).comments == []


def test_a_reply_that_quotes_our_question_is_read(github):
    ask_on_ticket(read(github.url), "Which one?")
    github.comment(f"{github.comments[0]['body']}\n\nThe second.")
    assert read(github.url).comments[0].body.endswith("The second.")


def test_a_token_that_may_only_read_gives_a_note(github):
    github.fail("POST", "comments", 403, body={"message": "Resource not accessible by integration"})
    assert "could not be written" in link_ticket(read(github.url), None, "Done")


def test_a_missing_issue_and_a_bad_token(github):
    with pytest.raises(BadInput, match="There is no issue"):
        read(f"{github.url}7")
    github.fail("GET", "comments", 401, body={"message": "Bad credentials"})
    with pytest.raises(ServiceError, match="GITHUB_TOKEN"):
        read(github.url)


def test_the_token_goes_to_no_other_host(github):
    with IssueServer() as other:
        read(other.url), read(github.url)
    assert {request.authorization for request in other.requests} == {None}
    assert {request.authorization for request in github.requests} == {f"token {TOKEN}"}
