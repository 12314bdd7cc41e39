"""States as pictures: a puzzle's rows become boxes, and boxes become SVG for a notebook.

The SVG needs no Graphviz, and has the colours of the command line's sheets.
"""

import html
import re
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from ._native import shown

#: The left, top, width and height, in cells.
Box: TypeAlias = tuple[int, int, int, int]
#: The kind of paint, a piece's number, the label and the boxes.
Shape: TypeAlias = tuple[str, int, str, list[Box]]
#: The width, the height and the shapes from back to front, as `pictures.rs` reads and writes them.
Board: TypeAlias = tuple[int, int, list[Shape]]

_MAX_SIDE = 1_000
_MAX_SHAPES = 20_000
_EMPTY = {"", ".", "_", "0", "None", "False"}
_WALL = {"#", "█"}

_PIECES = ("#9CCAF4", "#F7D483", "#9BDDC0", "#CBB9F4", "#F7BD98", "#94DCE5", "#F2B9D6", "#CCDF97")
#: The fill and the outline of each kind of paint.
_PAINTS = {
    "ground": ("#F4F2EC", "#918C7E"),
    "wall": ("#5A6170", "#5A6170"),
    "target": ("#FFFFFF", "#009E73"),
    "water": ("#56B4E9", "#56B4E9"),
    "hero": ("#F47F73", "#626A7A"),
    "text": ("none", "none"),
}
_START, _GOAL, _BETWEEN, _SOLUTION = "#0072B2", "#009E73", "#C8C8C8", "#D55E00"

#: In pixels: the widest row of cards, the usual longer side of a board, and a cell's range.
_PAGE_WIDTH, _BOARD_SIDE, _LEAST_CELL, _LARGEST_CELL = 760, 120, 6, 30
_GAP, _LINE, _FONT = 8, 16, 12
#: The width of a character in a fixed-width font, relative to its size.
_CHARACTER = 0.62
_MAX_LINES, _MAX_CHARACTERS = 40, 60
_NOT_IN_XML = re.compile("[^\t\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def rows_of(picture: Any) -> list[list[str]]:
    """The text in each cell of what a puzzle's `picture` returned."""
    rows = picture.strip("\r\n").splitlines() if isinstance(picture, str) else picture
    if isinstance(rows, Iterable):
        rows = list(rows)
    if not isinstance(rows, list) or not all(isinstance(row, Iterable) for row in rows):
        raise TypeError(
            f"picture(state) returned {shown(picture)}; return rows of characters, or a 2D list"
        )
    cells = [[str(cell).strip() for cell in row] for row in rows]
    if max([len(cells), *map(len, cells)]) > _MAX_SIDE:
        raise ValueError(f"a picture may have at most {_MAX_SIDE} rows and columns")
    return cells


def board_of(picture: Any) -> Board:
    """A wall or a piece for each cell that is not empty. Equal pieces share a colour."""
    rows = rows_of(picture)
    width = max(map(len, rows), default=0)
    cells = [(text, y, x) for y, row in enumerate(rows) for x, text in enumerate(row)]
    shapes: list[Shape] = [("ground", 0, "", [(0, 0, width, len(rows))])]
    # The explorer slides each box to the one of its number in the next state, so sort by text.
    for text, y, x in sorted(cell for cell in cells if cell[0] not in _EMPTY):
        if text in _WALL:
            shapes.append(("wall", 0, "", [(x, y, 1, 1)]))
        else:
            colour = zlib.crc32(text.encode(errors="replace")) % len(_PIECES)
            shapes.append(("piece", colour, "" if text == "True" else text, [(x, y, 1, 1)]))
    return width, len(rows), shapes


def text_of(picture: Any) -> str:
    """The rows as lines of text, in which the columns stay in line."""
    rows = rows_of(picture)
    width = max((len(cell) for row in rows for cell in row), default=1)
    gap = " " if width > 1 else ""
    return "\n".join(gap.join((cell or ".").rjust(width) for cell in row) for row in rows)


class Card(NamedTuple):
    """A state under a caption. It is its board, or else its label."""

    caption: str
    state: Board | str
    #: The cells of a line that is drawn over the board.
    path: Sequence[tuple[int, int]] = ()


def cards_svg(heading: str, cards: Sequence[Card], *, ends_at_goal: bool) -> str | None:
    """The cards in rows, with the first framed in blue and a goal in green. It gives `None` if they
    are too many boxes for a notebook."""
    boards = [card.state for card in cards if not isinstance(card.state, str)]
    if sum(len(shapes) for _, _, shapes in boards) > _MAX_SHAPES:
        return None
    longest = max((max(width, height, 1) for width, height, _ in boards), default=1)
    side = _BOARD_SIDE if len(cards) > 1 else _PAGE_WIDTH // 2
    cell = min(max(side // longest, _LEAST_CELL if len(cards) > 1 else 2), _LARGEST_CELL)
    sizes = [_size(card.state, cell) for card in cards]
    captions = (_size(_lines(card.caption)[0], cell)[0] for card in cards)
    width = max(*(size[0] for size in sizes), *captions) + 2 * _GAP
    height = max(size[1] for size in sizes) + _LINE + 2 * _GAP
    columns = min(max(_PAGE_WIDTH // (width + _GAP), 1), len(cards))
    top = _LINE + 2 * _GAP
    marks = [_text(_lines(heading)[0], _GAP, _GAP + _LINE / 2, _FONT + 1, 'text-anchor="start"')]
    for index, (card, size) in enumerate(zip(cards, sizes, strict=True)):
        row, column = divmod(index, columns)
        is_goal = ends_at_goal and index == len(cards) - 1
        frame = _GOAL if is_goal else _BETWEEN if index else _START
        marks += [
            f'<g transform="translate({_GAP + column * (width + _GAP)} '
            f'{top + row * (height + _GAP)})">',
            f'<rect width="{width}" height="{height}" rx="5" fill="none" stroke="{frame}"/>',
            _text(_lines(card.caption)[0], width / 2, _GAP + _LINE / 4, _FONT),
            f'<g transform="translate({(width - size[0]) // 2} {_GAP + _LINE})">',
            *_state_marks(card.state, cell),
            _path_mark(card.path, cell),
            "</g></g>",
        ]
    across = max(columns * (width + _GAP) + _GAP, _size(_lines(heading)[0], cell)[0] + 2 * _GAP)
    down = top + -(-len(cards) // columns) * (height + _GAP)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}" font-family="Helvetica, Arial, sans-serif" '
        f'text-anchor="middle" fill="#1C2230"><rect width="100%" height="100%" fill="white"/>'
        f"{''.join(marks)}</svg>"
    )


def _lines(text: str) -> list[str]:
    lines = text.splitlines() or [""]
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES - 1 :] = ["…"]
    return [it if len(it) <= _MAX_CHARACTERS else it[: _MAX_CHARACTERS - 1] + "…" for it in lines]


def _size(state: Board | str, cell: int) -> tuple[int, int]:
    if not isinstance(state, str):
        return state[0] * cell, state[1] * cell
    lines = _lines(state)
    return round(max(map(len, lines)) * _FONT * _CHARACTER), len(lines) * _LINE


def _state_marks(state: Board | str, cell: int) -> list[str]:
    if not isinstance(state, str):
        return [mark for shape in state[2] for mark in _shape_marks(shape, cell)]
    style = 'font-family="monospace" text-anchor="start" style="white-space: pre"'
    lines = enumerate(_lines(state))
    return [_text(line, 0, (number + 0.5) * _LINE, _FONT, style) for number, line in lines]


def _path_mark(path: Sequence[tuple[int, int]], cell: int) -> str:
    points = " ".join(f"{(x + 0.5) * cell:g},{(y + 0.5) * cell:g}" for x, y in path)
    line = f'stroke="{_SOLUTION}" stroke-width="{max(cell / 5, 1.5):g}" stroke-linejoin="round"'
    return f'<polyline points="{points}" fill="none" {line}/>' if path else ""


def _shape_marks(shape: Shape, cell: int) -> list[str]:
    paint, number, label, boxes = shape
    fill, outline = _PAINTS.get(paint, (_PIECES[number % len(_PIECES)], "#626A7A"))
    inset, radius = (
        (min(cell // 4, 1), cell // 8) if paint in ("piece", "hero", "target") else (0, 0)
    )
    places = [
        f'x="{x * cell + inset}" y="{y * cell + inset}" width="{width * cell - 2 * inset}" '
        f'height="{height * cell - 2 * inset}" rx="{radius}"'
        for x, y, width, height in boxes
        if width and height
    ]
    # Every outline lies under every fill, so that overlapping boxes look like one shape.
    marks = [
        f'<rect {place} fill="none" stroke="{outline}" stroke-width="1.4"/>' for place in places
    ]
    marks += [f'<rect {place} fill="{fill}"/>' for place in places]
    if label and places:
        x, y, width, height = boxes[0]
        size = min(max(cell * 0.5, 10), height * cell, width * cell / (len(label) * _CHARACTER))
        colour = 'fill="white"' if paint == "wall" else ""
        marks.append(_text(label, (x + width / 2) * cell, (y + height / 2) * cell, size, colour))
    return marks


def _text(text: str, x: float, middle: float, size: float, style: str = "") -> str:
    content = html.escape(_NOT_IN_XML.sub("\ufffd", text))
    place = f'x="{x:g}" y="{middle + size * 0.35:.1f}" font-size="{size:.1f}"'
    return f"<text {place} {style}>{content}</text>"
