"""What a reader cannot see, and secrets, never get past loading."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paramwright.state import BadInput, Settings
from paramwright.tools.services.tickets import read_ticket

BLOCK = "```yaml\nchanges:\n  - action: remove\n    parameter: UNSEEN\n```"


def read(source):
    return read_ticket(source, Settings())


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- UNSEEN -->",
        "text <!-- UNSEEN\n\nUNSEEN --> text",
        f"<!--\n{BLOCK}\n-->",
        f"text <!--\n{BLOCK}\n-->",
        "<!\u200b-- UNSEEN -->",
        "`a` <!-- UNSEEN --> `b`",
        "<div>`<!-- UNSEEN -->`</div>",
        "    ```\n<!-- UNSEEN -->\n    ```",
        "[//]: # (UNSEEN)",
        '[note]: <> "UNSEEN"',
        '<span style="display: none">UNSEEN</span>',
        "<div hidden>\n\nUNSEEN\n\n</div>",
        "a <script> tag, then <p hidden>UNSEEN</p>",
        "<script>UNSEEN</script>",
        "<?UNSEEN ?>",
        "![UNSEEN](a.png)",
        '[link](a.html "UNSEEN")',
    ],
)
def test_hidden_markup_is_dropped(hidden):
    body = f"Before.\n\n{hidden}\n\nAfter."
    for ticket in (read(f"Fee\n\n{body}"), read({"title": "Fee", "body": body})):
        assert "UNSEEN" not in ticket.model_dump_json()
        assert ticket.body.startswith("Before.") and ticket.body.endswith("After.")


def test_a_comment_that_never_ends_hides_the_rest():
    assert read("Fee\n\nSeen.\n\n<!-- UNSEEN\n\nUNSEEN").body == "Seen."


@pytest.mark.parametrize(
    "shown",
    [
        "Use `<!-- a -->` here.",
        "```xml\n<!-- a -->\n```",
        "Comments start with <!-- in XML. The default is 5.",
        "A List<String> or a <b>bold</b> [link](a.html).",
        '<input name="fee" hidden>\nThe default is 5.',
        "[Default]: 30 (seconds)",
        "👨\u200d🔧 می\u200cخواهم",
    ],
)
def test_what_shows_is_kept(shown):
    assert read(f"Fee\n\n{shown}").body == shown


def test_invisible_characters_are_dropped():
    tags = "".join(chr(0xE0000 + ord(letter)) for letter in "UNSEEN")
    ticket = read(f"\x1b[32mFee\x1b[0m\n\nMAX\u200b_\u200dF\u00adEE\u202e{tags}\x07")
    assert (ticket.title, ticket.body) == ("Fee", "MAX_FEE")


def test_secrets_are_redacted_in_text_and_errors_and_refused_as_values(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", secret := "dummy-token-0123456789")
    change = {"action": "add", "parameter": "p", "description": secret}
    ticket = read({"title": secret, "body": f"{secret[:5]}\u200b{secret[5:]}", "changes": [change]})
    assert ticket.title == ticket.body == ticket.changes[0].description == "[redacted]"
    for faulty in ({"changes": [change | {"value": f'"{secret}"'}]}, {secret: 1}):
        with pytest.raises(BadInput) as refusal:
            read(faulty)
        assert secret not in str(refusal.value)


PIECES = ["\n", "  ", "- ", "changes:", "action: add", "parameter: p", "value:", "title:", "body:"]
PIECES += ["```", "---", "<!--", "-->", "{", "}", "[", "]", '"', "&a ", "*a", "!", "\0", "? ", "#"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_text_gives_a_titled_ticket_or_a_refusal(pieces):
    for start in ("\n", "title: T\nchanges:\n- action: add\n  "):
        with suppress(BadInput):
            assert read(start + "".join(pieces)).title
