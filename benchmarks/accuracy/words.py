"""The words of a file that count as its code."""

import re
from collections import Counter
from itertools import groupby

from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, String
from pygments.util import ClassNotFound

PROSE = re.compile(r"[^\W\d_]{2,}[,.:]? [^\W\d_]+")
# What Pygments does not mark as prose: descriptions in data files, and comments in templates.
DATA_FILES = (".yml", ".yaml", ".json", ".tf")
DESCRIPTION = re.compile(r'^( *)"?description"? *[:=].*(\n\1 +.*)*', re.M)
TEMPLATE_COMMENT = re.compile(r"\{\{-? */\*(?s:.*?)\*/ *-?\}\}|^[ \t]*//.*", re.M)
WORD = re.compile(r"-?\d+\b|\w+|[=!<>]=|&&|\|\||\[\]|[!?<>*]")


def code_words(path: str, text: str) -> Counter[str]:
    """Names, numbers, keywords and operators, without comments, prose strings or layout."""
    try:
        lexer = get_lexer_for_filename(path)
    except ClassNotFound:
        lexer = get_lexer_by_name("bash")
    text = TEMPLATE_COMMENT.sub("", text)
    if path.endswith(DATA_FILES):
        text = DESCRIPTION.sub("", text)
    tokens = (
        (kind, value)
        for kind, value in lexer.get_tokens(text)
        if kind not in String.Doc and (kind not in Comment or kind in Comment.Preproc)
    )
    code = []
    for is_string, run in groupby(tokens, lambda token: token[0] in String):
        value = "".join(value for _, value in run)
        if not (is_string and PROSE.search(value)):
            code.append(value)
    return Counter(WORD.findall(" ".join(code)))
