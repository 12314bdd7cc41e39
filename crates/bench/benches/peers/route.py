"""NetworkX on the benchmark's edge list. It reports as the other solvers do, on stderr."""

import resource
import sys
import time

import networkx


def main(path: str, start: str, goal: str) -> None:
    began = time.perf_counter()
    graph = networkx.read_weighted_edgelist(path, delimiter=",")
    # The cost alone: asked for the path too, it keeps one for every node and takes far longer.
    cost = networkx.dijkstra_path_length(graph, start, goal)
    seconds = time.perf_counter() - began
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    expanded = 0  # Not counted.
    print(round(cost * 10), seconds, megabytes, expanded, file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
