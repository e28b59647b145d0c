"""What a member is read from, as far as the code around it shows."""

import re

from .. import names
from .hits import Hit


def is_instance(hit: Hit, receiver: str, classes: set[str], declared_only: bool = False) -> bool:
    """Whether the code around a hit shows its receiver to be of one of the classes."""
    last = receiver.rpartition(".")[2].removesuffix("()")
    if not classes or not last:
        return False
    if last in ("self", "this", "cls"):
        own_class = hit.doc.class_at(hit.start)
        header = hit.doc.text_of(own_class).partition("\n")[0] if own_class else ""
        return bool(classes.intersection(re.findall(r"\w+", header)))
    if not declared_only and any(names.words(c)[-1:] == names.words(last)[-1:] for c in classes):
        return True
    either, name = "|".join(map(re.escape, classes)), re.escape(last)
    typed = (
        rf"\b{name}\s*(?::=|[:=]| )\s*(?:new |[&*]|\w+\.)*(?:New\w*?)?(?:{either})\b"
        rf"|\b(?:{either})(?:<[^>]*>)?\s+{name}\b"
    )
    function = hit.doc.function_at(hit.start)
    near = hit.doc.text_of(function) if function and "." not in receiver else hit.doc.text
    return last in classes or re.search(typed, near) is not None
