"""The three levels: the inputs of each, and the mistakes that they identify."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import filterfalse, islice, repeat
from random import Random

from checker.cases import generators
from checker.catalogue import mistakes
from checker.catalogue.mistakes import EVIDENCE_COUNT, Catalogue, Mistakes
from checker.catalogue.model import (
    Abnormality,
    Behavior,
    Condition,
    find_conditions,
    predict_output,
)
from checker.problem import Problem, compute_expected_output, get_problem_size

MAX_POINT_COUNT = 200
MAX_MAGNITUDE = 10**6
MAX_CANDIDATE_COUNT = 10_000

ORDINARY_EVIDENCE_COUNT = 5  # more than EVIDENCE_COUNT, since that catalogue is the largest
ROUNDING_FAILURE_COUNT = 6  # with fewer, an uncatalogued arithmetic can match a variant by chance
UNLIKELY = "A judge is unlikely to test this."

# k, m, n, and the least and greatest coordinate. A swap of m and n needs k <= n <= m.
ORDINARY_SHAPES = (
    *((k, 15 + k, 1, 0, 10) for k in (2, 3, 4)),
    *((2, m, 4, -5, 5) for m in range(30, 38)),  # few mistakes empty a cluster here
    *((k, 15 + 2 * k, 2, -5, 5) for k in (3, 4, 5)),
    *((k, 10 * k, 3, 0, 3) for k in (4, 5)),
    *((k, 8 * k, k + 6, 0, 1) for k in (3, 5, 7, 8)),
    *((k, 10 * k, 20, -2, 2) for k in (4, 6)),
    *((k, 8 * k, 100, 0, 10) for k in (2, 3)),
    (3, 20, 1000, 0, 1),
    (4, 32, 800, 0, 1),
    (6, 120, 4, -10, 10),
    (8, 200, 30, 0, 20),
)


@dataclass(frozen=True)
class Level:
    """Inputs that decide the verdict."""

    name: str
    verdict: str  # if the program fails here first
    problems: list[Problem]
    is_member: Callable[[Problem], bool]  # which a reduced input must satisfy too
    catalogue: Catalogue
    needs_probes: bool = False  # the probes are ordinary inputs, so they show no later fault


@dataclass(frozen=True)
class Topic:
    """Inputs of the last level that share one note."""

    description: str  # continues "inputs ..."
    advice: str  # if no mistake is diagnosed
    problems: list[Problem]
    catalogue: Catalogue | None = None
    is_strict_only: bool = False


def list_variants(entries: Mistakes) -> list[Behavior]:
    return [variant for mistake in entries.values() for variant in mistake.variants]


def is_exposed(variant: Behavior, problem: Problem) -> bool:
    output = predict_output(variant, problem).output
    return output not in (compute_expected_output(problem), Abnormality.UNDEFINED)


def is_any_exposed(entries: Mistakes, problem: Problem) -> bool:
    return any(is_exposed(variant, problem) for variant in list_variants(entries))


def is_in_range(problem: Problem) -> bool:
    return problem.magnitude <= MAX_MAGNITUDE and problem.n > 0 and problem.m <= MAX_POINT_COUNT


def is_well_conditioned(problem: Problem) -> bool:
    return problem.k > 1 and is_in_range(problem) and not find_conditions(problem)


def depends_on_threshold(problem: Problem) -> bool:
    has_tiny_shift = is_in_range(problem) and Condition.TINY_SHIFT in find_conditions(problem)
    return has_tiny_shift and is_any_exposed(mistakes.THRESHOLD_MISTAKES, problem)


@cache
def depends_on_rounding(problem: Problem) -> bool:
    if not is_in_range(problem) or depends_on_threshold(problem):
        return False
    has_near_tie = Condition.NEAR_TIE in find_conditions(problem)
    return has_near_tie or is_any_exposed(mistakes.ROUNDING_MISTAKES, problem)


def is_edge_case(problem: Problem) -> bool:
    if not is_in_range(problem) or Condition.TINY_SHIFT in find_conditions(problem):
        return False
    return not depends_on_rounding(problem)


def generate_problems(generate: Callable[[Random], Problem], seed: str) -> Iterator[Problem]:
    return map(generate, repeat(Random(seed), MAX_CANDIDATE_COUNT))


def generate_uniform_problems(shape: tuple[int, int, int, int, int]) -> Iterator[Problem]:
    return generate_problems(lambda rng: generators.generate_uniform(rng, *shape), str(shape))


def add_evidence(
    problems: list[Problem],
    variants: Iterable[Behavior],
    candidates: Iterator[Problem],
    is_member: Callable[[Problem], bool],
    failure_count: int,
) -> list[Problem]:
    """Return `problems`, and enough `candidates` that each variant fails `failure_count` of them.

    The variants draw from `candidates` in turn, so none is added twice. A level asks for one
    failure more than a diagnosis needs, in case a second mistake hides one.
    """
    problems = list(problems)
    for variant in variants:
        exposes_variant = partial(is_exposed, variant)
        exposing = list(islice(filter(exposes_variant, problems), failure_count))
        missing_count = failure_count - len(exposing)
        problems += islice(filter(is_member, filter(exposes_variant, candidates)), missing_count)
    return sorted(problems, key=get_problem_size)


@cache
def build_ordinary_level() -> Level:
    problems = [
        next(filter(is_well_conditioned, generate_uniform_problems(shape)))
        for shape in ORDINARY_SHAPES
    ]
    candidates = generate_uniform_problems((4, 24, 15, 0, 1))
    variants = list_variants(mistakes.ORDINARY_MISTAKES)
    return Level(
        "Ordinary inputs",
        "wrong",
        add_evidence(
            problems,
            [variant for variant in variants if not variant.prints_extra_text],
            candidates,
            is_well_conditioned,
            ORDINARY_EVIDENCE_COUNT + 1,
        ),
        is_well_conditioned,
        Catalogue(
            mistakes.ORDINARY_MISTAKES,
            mistakes.EDGE_AND_ROUNDING_DEVIATIONS,
            ORDINARY_EVIDENCE_COUNT,
        ),
        needs_probes=True,
    )


@cache
def build_edge_level() -> Level:
    large_shapes = [(k, 9, 1, -MAX_MAGNITUDE, MAX_MAGNITUDE) for k in (2, 3, 4)]
    shapes = [*large_shapes, (3, 12, 2, -MAX_MAGNITUDE, MAX_MAGNITUDE), (8, 8, 9, 0, 10)]
    problems = [
        *filter(is_edge_case, generators.read_samples()),
        *generators.generate_small_shift_problems(),
        *generators.generate_empty_cluster_problems(),
        *(next(filter(is_edge_case, generate_uniform_problems(shape))) for shape in shapes),
    ]
    variants = list_variants(mistakes.TIE_AND_EMPTY_CLUSTER_MISTAKES)
    candidates = generate_problems(generators.generate_small_integers, "edge")
    return Level(
        "Edge cases",
        "wrong on edge cases (every ordinary input passed)",
        add_evidence(problems, variants, candidates, is_edge_case, EVIDENCE_COUNT + 1),
        is_edge_case,
        Catalogue(mistakes.EDGE_MISTAKES, mistakes.ROUNDING_DEVIATIONS, max_mistake_count=3),
    )


@cache
def build_topics() -> list[Topic]:
    """Return the last level."""
    samples = generators.read_samples()
    rounding_problems = add_evidence(
        [*filter(depends_on_rounding, samples), generators.SINGLE_PRECISION_TIE],
        list_variants(mistakes.ROUNDING_MISTAKES),
        generate_problems(generators.generate_decimal_tie, "rounding"),
        depends_on_rounding,
        ROUNDING_FAILURE_COUNT,
    )
    large_problem = next(
        filterfalse(find_conditions, generate_uniform_problems((2, 1200, 2, 0, 10)))
    )
    return [
        Topic(
            "that rounding decides",
            f"{UNLIKELY} The rule adds doubles one by one, and squares with d * d.",
            rounding_problems,
            Catalogue(mistakes.ROUNDING_MISTAKES),
        ),
        Topic(
            "that the stop threshold decides",
            f"{UNLIKELY} The rule stops below a squared shift of 1e-8, and has no other epsilon.",
            [*filter(depends_on_threshold, samples), *generators.generate_tiny_shift_problems()],
            Catalogue(mistakes.THRESHOLD_MISTAKES, mistakes.ROUNDING_DEVIATIONS),
        ),
        Topic(
            "with values above 1e6",
            f"{UNLIKELY} They need doubles, and an initial minimum of infinity.",
            [problem for problem in samples if problem.magnitude > MAX_MAGNITUDE],
        ),
        Topic(
            f"with m above {MAX_POINT_COUNT}",
            "The statement gives no bound on m, so allocate m rows.",
            [*(problem for problem in samples if problem.m > MAX_POINT_COUNT), large_problem],
        ),
        Topic(
            "with n = 0",
            f"{UNLIKELY} The editorial then counts all m points in cluster 0.",
            [problem for problem in samples if problem.n == 0],
            is_strict_only=True,  # nearly every correct program would get this note
        ),
    ]
