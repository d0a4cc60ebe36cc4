"""The three levels: the inputs of each, and the mistakes that they identify."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import filterfalse, islice, repeat
from random import Random

from checker import inputs, mistakes
from checker.mistakes import Mistake
from checker.model import Behavior, Condition, Failure, find_conditions, predict_output
from checker.problem import Problem, compute_expected_output, get_problem_size

MAX_POINT_COUNT = 200
MAX_MAGNITUDE = 10**6
MIN_MAGNITUDE = 1e-3
MAX_CANDIDATE_COUNT = 10_000

# How many wrong outputs a mistake must explain to be named.
ORDINARY_EVIDENCE_COUNT = 5
EVIDENCE_COUNT = 3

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
    """A level, or one of the topics that make up the last level."""

    name: str
    problems: list[Problem]
    is_member: Callable[[Problem], bool]  # which a reduced input must satisfy too
    mistakes: Sequence[Mistake] = ()
    later_deviations: Sequence[Behavior] = ()
    min_evidence_count: int = EVIDENCE_COUNT
    max_mistake_count: int = 2
    # For the note on a topic
    advice: str = ""
    is_unlikely: bool = True


def list_variants(catalogue: Iterable[Mistake]) -> list[Behavior]:
    return [variant for mistake in catalogue for variant in mistake.variants]


def is_exposed(variant: Behavior, problem: Problem) -> bool:
    output = predict_output(variant, problem).output
    return output not in (compute_expected_output(problem), Failure.UNDEFINED)


def is_beyond_range(problem: Problem) -> bool:
    is_in_range = MIN_MAGNITUDE <= problem.magnitude <= MAX_MAGNITUDE
    return not is_in_range or problem.n == 0 or problem.m > MAX_POINT_COUNT


def is_well_conditioned(problem: Problem) -> bool:
    return problem.k > 1 and not is_beyond_range(problem) and not find_conditions(problem)


@cache
def depends_on_rounding(problem: Problem) -> bool:
    return not is_beyond_range(problem) and (
        Condition.NEAR_TIE in find_conditions(problem)
        or any(is_exposed(v, problem) for v in list_variants(mistakes.ROUNDING_MISTAKES))
    )


def is_edge_case(problem: Problem) -> bool:
    return not is_beyond_range(problem) and not depends_on_rounding(problem)


def generate_problems(generate: Callable[[Random], Problem], seed: str) -> Iterator[Problem]:
    return map(generate, repeat(Random(seed), MAX_CANDIDATE_COUNT))


def generate_uniform_problems(shape: tuple[int, int, int, int, int]) -> Iterator[Problem]:
    return generate_problems(lambda rng: inputs.generate_uniform(rng, *shape), str(shape))


def add_evidence(
    problems: list[Problem],
    variants: Iterable[Behavior],
    candidates: Iterator[Problem],
    is_member: Callable[[Problem], bool],
    count: int = EVIDENCE_COUNT,
) -> list[Problem]:
    """Return `problems`, and enough `candidates` that each variant fails `count` of them."""
    problems = list(problems)
    for variant in variants:
        exposes_variant = partial(is_exposed, variant)
        missing_count = count - len(list(islice(filter(exposes_variant, problems), count)))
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
        add_evidence(
            problems,
            [variant for variant in variants if not variant.prints_extra_text],
            candidates,
            is_well_conditioned,
            ORDINARY_EVIDENCE_COUNT + 1,
        ),
        is_well_conditioned,
        mistakes.ORDINARY_MISTAKES,
        (*mistakes.EDGE_DEVIATIONS, *mistakes.ROUNDING_DEVIATIONS),
        ORDINARY_EVIDENCE_COUNT,
    )


@cache
def build_edge_level() -> Level:
    large_shapes = [(k, 9, 1, -MAX_MAGNITUDE, MAX_MAGNITUDE) for k in (2, 3, 4)]
    shapes = [*large_shapes, (3, 12, 2, -MAX_MAGNITUDE, MAX_MAGNITUDE), (8, 8, 9, 0, 10)]
    problems = [
        *filter(is_edge_case, inputs.read_samples()),
        *inputs.generate_shift_problems(),
        *(next(filter(is_edge_case, generate_uniform_problems(shape))) for shape in shapes),
    ]
    variants = list_variants(mistakes.TIE_AND_EMPTY_CLUSTER_MISTAKES)
    candidates = generate_problems(inputs.generate_small_integers, "edge")
    return Level(
        "Edge cases",
        add_evidence(problems, variants, candidates, is_edge_case, EVIDENCE_COUNT + 1),
        is_edge_case,
        mistakes.EDGE_MISTAKES,
        mistakes.ROUNDING_DEVIATIONS,
        max_mistake_count=3,
    )


@cache
def build_beyond_topics() -> list[Level]:
    """Return the topics of the last level. The one most likely to time out is last."""
    samples = inputs.read_samples()

    def build_topic(
        name: str, is_member: Callable[[Problem], bool], advice: str, *problems: Problem
    ) -> Level:
        return Level(name, [*filter(is_member, samples), *problems], is_member, advice=advice)

    rounding_problems = add_evidence(
        list(filter(depends_on_rounding, samples)),
        list_variants(mistakes.ROUNDING_MISTAKES),
        generate_problems(inputs.generate_decimal_tie, "rounding"),
        depends_on_rounding,
    )
    many_points_topic = build_topic(
        f"with m above {MAX_POINT_COUNT}",
        lambda problem: problem.m > MAX_POINT_COUNT,
        "The statement gives no bound on m, so allocate m rows.",
        next(filterfalse(find_conditions, generate_uniform_problems((2, 1200, 2, 0, 10)))),
    )
    return [
        Level(
            "that rounding decides",
            rounding_problems,
            depends_on_rounding,
            mistakes.ROUNDING_MISTAKES,
            advice="The rule adds doubles with += and squares with d * d.",
        ),
        build_topic(
            "with all values below 0.001",
            lambda problem: problem.magnitude < MIN_MAGNITUDE,
            "The rule compares distances with no epsilon, and stops below a squared shift of 1e-8.",
        ),
        build_topic(
            "with values above 1e6",
            lambda problem: problem.magnitude > MAX_MAGNITUDE,
            "They need an initial minimum of infinity, and differences in double precision.",
        ),
        build_topic(
            "with n = 0",
            lambda problem: problem.n == 0,
            "The editorial then counts all m points in cluster 0.",
        ),
        replace(many_points_topic, is_unlikely=False),
    ]
