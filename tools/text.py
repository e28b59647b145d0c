"""Bytes to text and back, for tickets, settings and source alike."""

from contextlib import suppress
from dataclasses import dataclass

WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be"]
LEGACY_ENCODINGS = ["cp949", "cp932", "cp1252", "latin_1"]


@dataclass(frozen=True)
class Decoded:
    text: str
    """Without its byte order mark; line endings are as they were."""
    encoding: str = "utf_8"
    mark: str = ""

    def encode(self, text: str) -> bytes:
        """Another text, saved the way this one was."""
        return (self.mark + text).encode(self.encoding)


def decode(data: bytes) -> Decoded | None:
    """The text that the bytes hold, or None for binary data."""
    # Valid UTF-8 is never left to a guess. UTF-16 can pass for it, but has zero bytes.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return _read(data, "utf_8")
        with suppress(UnicodeDecodeError):
            if _is_korean((korean := _read(data, "cp949")).text):
                return korean
    from charset_normalizer import from_bytes

    is_wide = b"\0" in data or data[:2] in (b"\xff\xfe", b"\xfe\xff")
    encodings, threshold = (WIDE_ENCODINGS, 0.2) if is_wide else (LEGACY_ENCODINGS, 1.0)
    best = from_bytes(data, cp_isolation=encodings, threshold=threshold).best()
    if best is None:
        return None
    if best.encoding == "utf_16":
        return _read(data, "utf_16_be" if data.startswith(b"\xfe\xff") else "utf_16_le")
    return _read(data, best.encoding)


def _is_korean(text: str) -> bool:
    """A few words are too little for a guess. Misread bytes give rare syllables, if any."""
    syllables = {letter for letter in set(text) if "가" <= letter <= "힣"}
    return bool(syllables) and all(len(letter.encode("euc_kr")) == 2 for letter in syllables)


def _read(data: bytes, encoding: str) -> Decoded:
    text = data.decode(encoding)
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    return Decoded(text.removeprefix(mark), encoding, mark)
