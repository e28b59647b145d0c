"""The lines that the model looked at while planning. The next loop starts without that history."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence

from ...state import Step
from ..agent.reading import read_file, search_codebase
from .file_view import AROUND_A_SITE, Place

MOST_LINES = 300


def seen_in(steps: Sequence[Step], paths: list[str]) -> Iterator[Place]:
    """Places in these files, search hits first since they are the more exact."""
    calls = [call for step in steps for call in step.calls if call.observation and not call.failed]
    places = [
        Place(path, int(line) - AROUND_A_SITE, int(line) + AROUND_A_SITE)
        for call in calls
        if call.name == search_codebase.name
        for path, line in re.findall(r"^(.+?):(\d+): ", call.observation or "", re.MULTILINE)
    ]
    for call in calls:
        lines = re.findall(r"^(\d+)\|", call.observation or "", re.MULTILINE)
        if call.name == read_file.name and lines:
            path = posixpath.normpath(json.loads(call.arguments)["path"])
            places.append(Place(path, int(lines[0]), int(lines[-1])))
    left = MOST_LINES
    for place in places:
        if place.path in paths and place.last - place.first < left:
            left -= place.last - place.first
            yield place
