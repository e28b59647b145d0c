"""The comparison as a picture: a panel of bars for each measure."""

from collections.abc import Callable, Iterator

from .results import Summary

_LABELS, _PANEL, _BAR, _TOP, _ROW = 190, 180, 115, 44, 30

_MEASURES: dict[str, Callable[[Summary], tuple[float, str]]] = {
    "Success": lambda s: (s.success / s.runs, f"{s.success}/{s.runs}"),
    "Model calls (median)": lambda s: (s.calls, f"{s.calls:g}"),
    "Tokens (median)": lambda s: (s.tokens, f"{s.tokens:,.0f}"),
    "Seconds (median)": lambda s: (s.seconds, f"{s.seconds:.1f}"),
}


def svg(rows: list[Summary]) -> str:
    width, height = _LABELS + _PANEL * len(_MEASURES), _TOP + _ROW * len(rows) + 8
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#1f2328">',
        "<title>The patterns compared</title>",
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
        *(_text(12, _TOP + _ROW * i + 14, row.label) for i, row in enumerate(rows)),
    ]
    for column, (title, measure) in enumerate(_MEASURES.items()):
        lines += _panel(_LABELS + _PANEL * column, title, [measure(row) for row in rows])
    return "\n".join([*lines, "</svg>", ""])


def _panel(left: int, title: str, bars: list[tuple[float, str]]) -> Iterator[str]:
    full = 1 if title == "Success" else max(value for value, _ in bars) or 1
    colour = "#2da44e" if title == "Success" else "#4078c0"
    yield f'<g font-weight="bold">{_text(left, 26, title)}</g>'
    for index, (value, label) in enumerate(bars):
        top, length = _TOP + _ROW * index, round(_BAR * value / full, 1)
        yield f'<rect x="{left}" y="{top}" width="{length}" height="18" rx="2" fill="{colour}"/>'
        yield _text(left + length + 5, top + 14, label)


def _text(x: float, y: float, text: str) -> str:
    return f'<text x="{x:g}" y="{y:g}">{text}</text>'
