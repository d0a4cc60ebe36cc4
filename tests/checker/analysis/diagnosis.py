"""Find the fewest catalogued mistakes that reproduce all of a program's outputs on a level."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from checker.catalogue.mistakes import Catalogue, Mistake, Mistakes
from checker.catalogue.model import RULE, Abnormality, Behavior, find_conditions, predict_output
from checker.execution.program import Run
from checker.problem import Tokens


class Diagnosis(NamedTuple):
    mistakes: tuple[Mistake, ...]
    variants: tuple[Behavior, ...]  # one of each mistake

    @property
    def behavior(self) -> Behavior:
        return RULE.combine(*self.variants)


def is_output_matching(behavior: Behavior, output: Tokens | Abnormality, run: Run) -> bool:
    if isinstance(output, Abnormality):
        return output is Abnormality.CRASH and not run.has_output  # a caught exception, too
    if not run.has_output:
        return False
    has_extra_text = output != run.words  # line breaks alone are another mistake
    if behavior.prints_extra_text and has_extra_text:
        return output in (run.integers[-len(output) :], run.integers[: len(output)])
    return output == run.tokens


def is_reproduced(behavior: Behavior, run: Run) -> bool:
    return is_output_matching(behavior, predict_output(behavior, run.problem).output, run)


def count_later_deviations(behavior: Behavior, runs: list[Run], catalogue: Catalogue) -> int | None:
    """Return how many runs `behavior` reproduces only together with a deviation of a later level.

    Return None if there is a run that it does not reproduce even so.
    """
    count = 0
    for run in runs:
        output, conditions = predict_output(behavior, run.problem)
        if output is Abnormality.UNDEFINED or is_output_matching(behavior, output, run):
            continue
        deviations = {d for each in conditions for d in catalogue.later_deviations.get(each, ())}
        if not any(is_reproduced(deviation.combine(behavior), run) for deviation in deviations):
            return None
        count += 1
    return count


def count_evidence(variant: Behavior, variants: Sequence[Behavior], runs: list[Run]) -> int:
    """Return how many wrong outputs `variants` reproduce, but not without `variant`."""
    behavior = RULE.combine(*variants)
    remainder = RULE.combine(*(other for other in variants if other is not variant))
    return sum(
        run.has_failed and is_reproduced(behavior, run) and not is_reproduced(remainder, run)
        for run in runs
    )


def generate_candidates(choices: Mistakes, mistake_count: int) -> Iterator[Diagnosis]:
    """Yield the combinations whose variants change different fields of Behavior."""
    for mistakes in combinations(choices.values(), mistake_count):
        for variants in product(*(mistake.variants for mistake in mistakes)):
            names = [name for variant in variants for name in variant.get_changes()]
            if len(names) == len(set(names)):
                yield Diagnosis(mistakes, variants)


def estimate_rejection_cost(run: Run) -> tuple[bool, int]:
    """Return a sort key: single rounds and short failing runs reject most candidates soonest."""
    is_informative = run.has_failed or run.problem.n == 1
    return not is_informative, run.problem.m * run.problem.n


def has_enough_evidence(runs: list[Run], catalogue: Catalogue) -> bool:
    # No mistake crashes on a well-conditioned input, so such a crash is no evidence.
    evidence = (r for r in runs if r.has_output or find_conditions(r.problem))
    return sum(run.has_failed for run in evidence) >= catalogue.min_evidence_count


def diagnose_runs(runs: list[Run], catalogue: Catalogue) -> Diagnosis | None:
    """Return the simplest explanation of `runs`, if it is unique and has enough evidence.

    A killed run has no output to explain.
    """
    runs = sorted((run for run in runs if not run.status.is_killed), key=estimate_rejection_cost)
    if not has_enough_evidence(runs, catalogue):
        return None
    for mistake_count in range(1, catalogue.max_mistake_count + 1):
        matches: dict[int, list[Diagnosis]] = {}
        for candidate in generate_candidates(catalogue.mistakes, mistake_count):
            variants = candidate.variants
            deviation_count = count_later_deviations(candidate.behavior, runs, catalogue)
            if deviation_count is not None and all(
                count_evidence(v, variants, runs) >= catalogue.min_evidence_count for v in variants
            ):
                matches.setdefault(deviation_count, []).append(candidate)
        if matches:
            best, *others = matches[min(matches)]
            return best if all(other.mistakes == best.mistakes for other in others) else None
    return None
