"""The example's tools, against a stand-in for MediaWiki on loopback."""

import json
import runpy
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from support.model_server import call, reply

EXAMPLE = Path(__file__).parents[2] / "examples" / "wikipedia.py"
PAGES = {"Lake Orla": "A lake. Deep. Cold. Old. Wide. A river feeds it.\nThe river Senn drains it."}


class MediaWiki(BaseHTTPRequestHandler):
    def do_GET(self):
        asked = dict(parse_qsl(urlsplit(self.path).query))
        if "srsearch" in asked:
            found = {"search": [{"title": title} for title in PAGES if asked["srsearch"] in title]}
        else:
            text = PAGES.get(asked["titles"])
            found = {"pages": [{"extract": text} if text else {"missing": True}]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"query": found}).encode())


@pytest.fixture
def wikipedia(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), MediaWiki) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("WIKIPEDIA_API", f"http://127.0.0.1:{server.server_port}/w/api.php")
        yield
        server.shutdown()


def test_it_answers_by_search_and_lookup_with_no_repository(
    model, wikipedia, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    model.script(
        reply(call("search", entity="Orla")),
        reply(call("search", entity="Lake Orla"), *[call("lookup", keyword="River")] * 3),
        reply(call("finish", answer="The Senn")),
    )
    assert runpy.run_path(str(EXAMPLE))["main"]("Which river drains Lake Orla?") == 0
    assert capsys.readouterr().out == "The Senn\n"
    last = model.requests[-1]
    assert [tool["function"]["name"] for tool in last["tools"]] == ["search", "lookup", "finish"]
    assert [m["content"] for m in last["messages"] if m["role"] == "tool"] == [
        "No page is called Orla. Similar: ['Lake Orla']",
        "A lake. Deep. Cold. Old. Wide.",
        "(1 of 2) A river feeds it.",
        "(2 of 2) The river Senn drains it.",
        "No more results.",
    ]
