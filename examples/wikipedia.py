"""`ask` with tools of your own: the `search` and `lookup` of the ReAct paper (Yao et al., 2022).

python examples/wikipedia.py "Which river flows through the capital of Hungary?" [STRATEGY]

Set a model first (docs/models.md). WIKIPEDIA_API names another MediaWiki server.
"""

import json
import os
import re
import sys
from typing import Any
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from paramwright.graph.ask import build  # pyright: ignore[reportMissingImports]

SENTENCES_SHOWN = 5


class Wikipedia:
    """Each method is a tool. The model sees its name, its typed parameters and its docstring."""

    def __init__(self, api: str) -> None:
        self._api = api
        self._sentences: list[str] = []
        self._keyword, self._shown = "", 0

    def search(self, entity: str) -> str:
        """Open the page of that title and show its first sentences, or suggest similar titles."""
        found = self._query(prop="extracts", explaintext=1, redirects=1, titles=entity)
        extract = next(iter(found.get("pages", [])), {}).get("extract")
        if not extract:
            hits = self._query(list="search", srsearch=entity, srlimit=5)["search"]
            return f"No page is called {entity}. Similar: {[hit['title'] for hit in hits]}"
        self._sentences, self._keyword = re.split(r"(?<=[.!?])\s+|\n+", extract.strip()), ""
        return " ".join(self._sentences[:SENTENCES_SHOWN])

    def lookup(self, keyword: str) -> str:
        """The open page's next sentence that holds the keyword."""
        if not self._sentences:
            return "No page is open: search first."
        self._shown = self._shown + 1 if keyword == self._keyword else 1
        self._keyword = keyword
        hits = [text for text in self._sentences if keyword.casefold() in text.casefold()]
        if self._shown > len(hits):
            return "No more results."
        return f"({self._shown} of {len(hits)}) {hits[self._shown - 1]}"

    def _query(self, **parameters: object) -> dict[str, Any]:
        query = urlencode({"action": "query", "format": "json", "formatversion": 2, **parameters})
        request = Request(f"{self._api}?{query}", headers={"User-Agent": "paramwright-example"})
        with urlopen(request, timeout=30) as response:
            return json.load(response)["query"]


def main(question: str, strategy: str = "react") -> int:
    wikipedia = Wikipedia(os.environ.get("WIKIPEDIA_API", "https://en.wikipedia.org/w/api.php"))
    graph = build(tools=[wikipedia.search, wikipedia.lookup])
    result = graph.invoke({"question": question, "strategy": strategy})
    print(result["answer"] or result["message"], *result["notes"], sep="\n")
    return 0 if result["status"] == "done" else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else __doc__)
