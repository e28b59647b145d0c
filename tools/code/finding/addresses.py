"""A name in the address of a module, a file or a web page, which a change does not move."""

import re

from ..tree import Tree
from .hits import Hit

_IN_URL = re.compile(r"""\bhttps?://(?!localhost|127\.)[\w.:/~%@+-]*\Z""")
_IN_IMPORT = re.compile(
    r"""^\s*(?:from\s+[\w.]*|package\s+[\w.]*)\Z"""
    r"""|(?:\bfrom |\brequire\(|\bimport[ (])["'][^"']*\Z"""
)


def address_at(tree: Tree, hit: Hit) -> str | None:
    if _IN_URL.search(hit.before):
        return "a web address"
    if hit.word not in tree.snapshot.stems:
        return None
    if _IN_IMPORT.search(hit.before) or _is_imported_module(hit):
        return "a module's name"
    ending = re.match(r"\.\w+", hit.after)
    is_text = hit.context != "name" or not hit.doc.language.is_program
    if ending and is_text and hit.word + ending[0] in tree.snapshot.file_names:
        return "a file's name"
    return None


def _is_imported_module(hit: Hit) -> bool:
    imported = rf"^import {re.escape(hit.word)}\b"
    is_python = hit.doc.language.name == "python" and hit.context == "name" and not hit.is_member
    return is_python and re.search(imported, hit.doc.text, re.MULTILINE) is not None
