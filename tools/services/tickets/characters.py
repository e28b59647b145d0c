"""Characters that a reader cannot see, and those that editors put in place of typed ones."""

import re
import unicodedata

STRAIGHT_QUOTES = str.maketrans("“”„‘’‚", "\"\"\"'''")
# East Asian input methods type Latin letters at full width unless they are switched off.
HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}

# Joiners and the emoji selector shape the letters before them, so one may follow such a letter.
_SHAPING = "\u200c\u200d\ufe0f"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f"
    "\u200b-\u200f\u202a-\u202e\u2060-\u206f\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0"
    "\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]+"
)


def legible(text: str) -> str:
    """The text with Unix line ends, composed letters and no invisible character."""
    text = re.sub("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text)
    text = _COLOUR_CODE.sub("", text)
    return unicodedata.normalize("NFC", _INVISIBLE.sub(_shaping_only, text))


def _shaping_only(run: re.Match[str]) -> str:
    before = run.string[max(run.start() - 1, 0) : run.start()]
    shapes = len(run[0]) <= 2 and not run[0].strip(_SHAPING) and not before.isascii()
    return run[0] if shapes else ""
