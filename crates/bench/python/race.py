"""Times contestants in turn, so that a busy machine slows them all alike."""

import argparse
import time
from collections.abc import Callable

#: Runs a search and gives the length of its solution.
Contestant = Callable[[], int | None]


def is_quick(description: str | None) -> bool:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="only check that everything runs")
    return bool(parser.parse_args().quick)


def race(title: str, length: int, runs: int, contestants: dict[str, Contestant]) -> None:
    """Prints each contestant's least CPU time, and how many times faster it is than the first."""
    least = dict.fromkeys(contestants, float("inf"))
    for _ in range(runs):
        for name, search in contestants.items():
            began = time.process_time()
            found = search()
            least[name] = min(least[name], time.process_time() - began)
            if found != length:
                raise SystemExit(f"{name} found {found} moves, not {length}")
    print(f"{title}, {length} moves")
    peer = next(iter(least.values()))
    for name, seconds in least.items():
        print(
            f"  {name:<42}{seconds * 1000:10.2f} ms{peer / max(seconds, 1e-9):10.2f}x", flush=True
        )
