"""What the model is shown of the draft, and of the tests and docs around it."""

from support.model_server import call, prompt_of, reply
from support.repos import commit, show
from support.shop import ADD, TICKET, Run, edit, edited, planned

REPLAYED_TEST = """\
import orders


def test_full_order(replay):
    replay(orders.order("hat", colour="red", size=2, gift_note="Hi"))
"""
RECORDING = f'{{"pad": "{"x" * 6000}", "size": 2, "gift_note": "Hi", "end": "{"y" * 6000}"}}\n'


def brief(shop, model, *replies, ticket=TICKET):
    model.script(*(replies or (planned(ADD), edited())))
    run = Run(shop, ticket, auto_approve=True)
    assert run.state.status == "done", run.state.message
    return prompt_of(model.requests[-1]), run.state.branch


def test_a_recording_is_shown_around_the_name_and_can_follow_its_test(shop, model):
    path = "tests/recorded/test_full_order.txt"
    commit(shop, {"tests/test_orders.py": REPLAYED_TEST, path: RECORDING})
    follow = edit(path, '"gift_note": "Hi"', '"gift_note": "Hi", "coupon_code": null')
    shown, branch = brief(shop, model, planned(ADD), edited(follow))

    assert '"size": 2, "gift_note": "Hi"' in shown
    assert "x" * 200 not in shown
    assert b'"coupon_code": null' in show(shop, branch, path)


def test_a_test_of_the_edited_function_is_shown_where_none_names_the_sibling(shop, model):
    tests = 'def test_other():\n    assert 1 + 1\n\n\ndef test_item():\n    assert order("hat")\n'
    commit(shop, {"tests/test_orders.py": tests})
    shown, _ = brief(shop, model)

    assert "def test_item():" in shown
    assert "test_other" not in shown


def test_only_a_changelog_with_coming_changes_is_shown(shop, model):
    commit(shop, {"CHANGELOG.md": "## Unreleased\n\n- Sizes.\n", "NEWS.md": "## 1.0\n\n- Hats.\n"})
    shown, _ = brief(shop, model)

    assert "- Sizes." in shown
    assert "- Hats." not in shown


def test_the_callers_of_a_function_in_the_ticket_are_shown_and_edited_at_once(shop, model):
    commit(shop, {"tests/test_prices.py": "assert total(1)\n" + "\n" * 9 + "assert total(2)\n"})
    other = {"action": "other", "description": "Take the country first."}
    shown, branch = brief(
        shop,
        model,
        planned(other, files=["prices.py"]),
        edited(
            edit("prices.py", "total(price)", "total(country, price)"),
            edit("tests/test_prices.py", "total(", 'total("KR", ', every=True),
        ),
        ticket="`total` should take the country as its first argument.",
    )

    assert "assert total(2)" in shown
    assert show(shop, branch, "tests/test_prices.py").count(b'total("KR", ') == 2


def test_sites_that_share_one_proposed_edit_can_be_taken_together(shop, model):
    source = (
        "def connect(host, user=None, realm=None):\n"
        "    if user is not None or realm is not None:\n"
        "        warn()\n"
        "    return host\n"
    )
    commit(shop, {"net.py": source})
    removals = [{"action": "remove", "parameter": name} for name in ("user", "realm")]
    asked = Run(shop, {"changes": removals}).state.open_sites
    take = call("settle_sites", take=[site["id"] for site in asked])
    _, branch = brief(shop, model, planned(*removals), edited(take), ticket="Drop user and realm.")

    assert len(asked) == 2
    assert show(shop, branch, "net.py") == b"def connect(host):\n    return host\n"


def test_a_removal_shows_what_it_may_leave_unused_and_the_whole_test(shop, model):
    source = (
        "import warnings\n" + "\n" * 20 + "def connect(host, realm=None):\n"
        "    if realm is not None:\n"
        "        warnings.warn('Going away')\n"
        "        host = host.lower()\n"
        "    return host\n"
    )
    test = "def test_realm():\n    connect('a', realm='b')\n" + "    pass\n" * 6 + "    ended()\n"
    commit(shop, {"net.py": source, "tests/test_net.py": test})
    removal = {"action": "remove", "parameter": "realm"}
    asked = Run(shop, {"changes": [removal]}).state.open_sites
    take = call("settle_sites", take=[site["id"] for site in asked])
    shown, _ = brief(shop, model, planned(removal), edited(take), ticket="Drop realm.")

    assert "import warnings" in shown
    assert "ended()" in shown


def test_a_name_that_only_occurs_inside_another_is_not_said_to_exist(shop, model):
    brief(shop, model, ticket=f"{TICKET} Leave `gift` and `PACKING_FEE` alone.")

    assert "gift (only as part of other names)" in prompt_of(model.requests[0])
    assert "PACKING_FEE: prices.py" in prompt_of(model.requests[0])


def test_files_that_were_found_and_left_are_named(shop, model):
    commit(shop, {"dist/orders.js": "order({gift_note: 1})\n"})
    shown, _ = brief(shop, model)

    assert "a generated file: dist/orders.js" in shown


def test_a_setting_with_no_sibling_is_shown_its_place_in_the_docs(shop, model):
    entries = "".join(f"SHOP_{name}\n" + "  Text.\n" * 9 for name in ("ALPHA", "OPEN", "ZONE"))
    commit(shop, {"docs/settings.rst": entries})
    new = {"action": "add", "parameter": "SHOP_MOTTO"}
    commit(shop, {"orders.py": None, "prices.py": None, "tests.py": None, "banner.py": "# Text\n"})
    added = edited(edit("banner.py", "# Text", "SHOP_MOTTO = None"))
    plan = planned(new, files=["banner.py"])
    shown, _ = brief(shop, model, plan, plan, added, ticket="Add SHOP_MOTTO.")

    assert "No parameter resembles SHOP_MOTTO" in prompt_of(model.requests[1])
    assert "SHOP_OPEN" in shown
    assert "SHOP_ZONE" not in shown


def test_a_new_default_is_shown_with_its_readers_and_the_old_value_elsewhere(shop, model):
    files = {
        "agent.py": 'USER_AGENT = "shop/2.0"\n' + "\n" * 9 + "def send():\n    post(USER_AGENT)\n",
        "tests/test_send.py": 'assert sent() == "shop/2.0"\nassert older() == "shop/2.0.1"\n',
    }
    commit(shop, files)
    change = {"action": "set_value", "parameter": "USER_AGENT", "value": '"shop/2.1"'}
    shown, _ = brief(shop, model, planned(change), edited(), ticket="USER_AGENT: shop/2.1")

    assert "post(USER_AGENT)" in shown
    assert 'sent() == "shop/2.0"' in shown
    assert "older()" not in shown


def test_what_the_model_found_while_planning_is_shown_again_for_the_edit(shop, model):
    commit(shop, {"banner.py": "pass\n" * 99 + 'TEXT = "Welcome"\n'})
    other = {"action": "other", "description": "Greet with Hello."}
    shown, _ = brief(
        shop,
        model,
        planned(other),
        reply(call("search_codebase", pattern="Welcome")),
        planned(other, files=["banner.py"]),
        edited(edit("banner.py", "Welcome", "Hello")),
        ticket="The greeting should be Hello.",
    )

    assert 'TEXT = "Welcome"' in shown


def test_a_retyped_parameter_is_shown_with_what_tests_compare_it_to(shop, model):
    test = "expected = 5\n" + "\n" * 20 + "def test_it():\n    assert Box().file_size == expected\n"
    commit(shop, {"box.py": "class Box:\n    file_size: int = 5\n", "tests/test_box.py": test})
    change = {"action": "change_type", "parameter": "file_size", "type": "float"}
    shown, _ = brief(shop, model, planned(change), edited(), ticket="file_size is a float.")

    assert "expected = 5" in shown
