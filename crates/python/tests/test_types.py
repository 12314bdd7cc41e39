"""What a type checker accepts. mypy checks this file, and fails on a needless `ignore`."""

import inspect
import typing
from collections.abc import Iterator

import jedi
import pytest

import puzzle_search as ps


class Counting:
    def moves(self, n: int) -> Iterator[tuple[str, int]]:
        yield "add", n + 1

    def is_goal(self, n: int) -> bool:
        return n == 3


class WithStarts(Counting):
    def starts(self) -> list[int]:
        return [0, 1]


class WithBoth(WithStarts):
    def start(self) -> int:
        return 0

    def heuristic(self, n: int) -> int:
        return 3 - n


class WithText(WithStarts):
    def heuristic(self, n: int) -> str:
        return "near"


def test_a_status_tells_the_types_of_the_other_fields() -> None:
    for result in (ps.solve(WithStarts()), ps.solve(WithBoth())):
        assert result.status == "solved"
        last: int = result.states[-1]
        move: str = result.moves[-1]
        assert (last, move, result.length + 1) == (3, "add", 3)
        assert isinstance(result, ps.Result)
    pots = ps.solve(ps.pots(3, 5, 4))
    assert pots
    assert pots.states[-1][1] == 4


def test_what_fails_the_checker_fails_to_run() -> None:
    with pytest.raises(TypeError, match="def start"):
        ps.solve(Counting())  # type: ignore[call-overload]
    with pytest.raises(TypeError, match="must be an int"):
        assert ps.solve(WithText()).status  # type: ignore[attr-defined]
    with pytest.raises(TypeError, match="must be an int"):
        ps.solve(ps.from_fn(0, lambda n: [n + 1], goal=3, heuristic=str))  # type: ignore[arg-type]


@pytest.mark.parametrize("name", [it for it in ps.__all__ if inspect.isfunction(getattr(ps, it))])
def test_hints_can_be_read_and_limits_are_in_the_signature(name: str) -> None:
    function = getattr(ps, name)
    hints = typing.get_type_hints(function)
    assert ("limits" in hints) == ("timeout" in inspect.signature(function).parameters)


@pytest.mark.parametrize("name", ["solve", "census", "check", "compare", "graph", "steps"])
def test_an_editor_completes_each_limit(name: str) -> None:
    source = f"import puzzle_search as ps\nps.{name}(puzzle, "
    script = jedi.Script(source, environment=jedi.InterpreterEnvironment())
    offered = {completion.name for completion in script.complete()}
    assert offered >= {f"{limit}=" for limit in ps.Limits.__annotations__}
