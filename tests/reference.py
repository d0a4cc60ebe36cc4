"""K-Means by the fixed rule, in plain loops: `python tests/reference.py < input`.

This file is a valid submission, and the oracle of the tests. It reads clean input only.
"""

import sys
from collections import namedtuple

Result = namedtuple("Result", "labels sizes centroids rounds converged shift")


def compute_squared_distance(a, b):
    total = 0.0
    for x, y in zip(a, b):
        d = x - y
        total += d * d  # not d ** 2, and not sum(): both round differently
    return total


def find_nearest_centroid(point, centroids):
    distances = [compute_squared_distance(point, centroid) for centroid in centroids]
    return distances.index(min(distances))  # a tie goes to the lowest index


def compute_mean(members):
    totals = [0.0] * len(members[0])
    for point in members:
        for axis, x in enumerate(point):
            totals[axis] += x
    return tuple(total / len(members) for total in totals)


def kmeans(points, k, max_rounds=300, *, start=None, tolerance=1e-8):
    centroids = list(points[:k] if start is None else start)
    labels = [0] * len(points)
    rounds, converged, shift = 0, False, 0.0
    while rounds < max_rounds and not converged:
        labels = [find_nearest_centroid(point, centroids) for point in points]
        groups = [[] for _ in range(k)]
        for point, label in zip(points, labels):
            groups[label].append(point)
        means = [compute_mean(group) if group else old for group, old in zip(groups, centroids)]
        shift = max(map(compute_squared_distance, centroids, means))
        centroids = means
        rounds += 1
        converged = shift < tolerance
    sizes = [0] * k
    for label in labels:
        sizes[label] += 1
    return Result(labels, sizes, centroids, rounds, converged, shift)


def parse_problem(text):
    """Return the points, k and n of a clean input."""
    tokens = text.split()
    k, m, n = map(int, tokens[:3])
    points = [tuple(map(float, tokens[i : i + 4])) for i in range(3, 3 + 4 * m, 4)]
    return points, k, n


if __name__ == "__main__":
    print(*sorted(kmeans(*parse_problem(sys.stdin.read())).sizes))
