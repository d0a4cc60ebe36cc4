"""The `Step:` part of the report: what to check in a step, and the values to compare there."""

from collections.abc import Callable, Iterable, Iterator

from checker.analysis.location import Location, Step, describe_format_error
from checker.cases.rounds import get_round, get_start
from checker.execution.program import Run
from checker.problem import Point, Problem, solve_problem

MAX_CENTROID_COUNT = 8


def format_numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.9g}" for value in values)


def format_centroids(centroids: list[Point]) -> Iterator[str]:
    for cluster, centroid in enumerate(centroids[:MAX_CENTROID_COUNT]):
        yield f"  cluster {cluster}: {format_numbers(centroid)}"
    if len(centroids) > MAX_CENTROID_COUNT:
        yield "  ..."


def format_assignment(problem: Problem) -> Iterator[str]:
    round_number = max(1, solve_problem(problem).rounds)
    labels = get_round(problem, round_number).labels
    yield "Check how the points are read, the first k centroids, the distance and the minimum."
    if round_number > 1:
        yield f"Print the centroids that go into round {round_number}. Expected:"
        yield from format_centroids(get_start(problem, round_number))
    yield f"Print each point's cluster in round {round_number}. Expected: {format_numbers(labels)}"


def format_update(problem: Problem) -> Iterator[str]:
    round_count = solve_problem(problem).rounds
    # The last assignment shows a fault of the update before it.
    round_number = max(1, min(problem.n - 1, round_count))
    yield "Check the sums, the counts and the division, and what each round must reset."
    qualifier = (
        f"that go into round {round_number + 1}"
        if round_number < round_count
        else f"after round {round_number}"
    )
    yield f"Print the centroids {qualifier}. Expected:"
    yield from format_centroids(get_round(problem, round_number).centroids)


def format_stop_rule(problem: Problem) -> Iterator[str]:
    round_count = solve_problem(problem).rounds
    shifts = (get_round(problem, round_number).shift for round_number in range(1, round_count + 1))
    yield "Check the bounds of the loop over rounds, the shift, and its comparison with 1e-8."
    yield f"Print the number of rounds that run. Expected: {round_count}"
    yield f"Print the largest squared shift of each round. Expected: {format_numbers(shifts)}"


def format_output(problem: Problem) -> Iterator[str]:
    sizes = solve_problem(problem).sizes
    yield "Check how the sizes are counted, sorted and printed."
    yield f"Print the sizes before they are sorted. Expected: {format_numbers(sizes)}"


FORMATTERS: dict[Step, Callable[[Problem], Iterator[str]]] = {
    Step.ASSIGNMENT: format_assignment,
    Step.UPDATE: format_update,
    Step.STOP_RULE: format_stop_rule,
    Step.OUTPUT: format_output,
}


def format_location(location: Location, example: Run) -> Iterator[str]:
    """Yield the step, and its expected values on the input of `example`."""
    evidence = location.evidence or describe_format_error(example)
    yield f"Step: {' or '.join(location.steps)}. {evidence}"
    if axes := location.wrong_axes:
        numbers = " and ".join(str(axis + 1) for axis in axes)
        noun = "coordinate" if len(axes) == 1 else "coordinates"
        yield f"The fault shows in {noun} {numbers}, counted from 1."
    for step in location.steps:
        yield from FORMATTERS[step](example.problem)
