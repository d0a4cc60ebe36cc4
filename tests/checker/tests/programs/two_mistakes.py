"""A solver that runs one round too few, and does not sort the sizes."""

import math

k, m, n = map(int, input().split())
points = [list(map(float, input().split())) for _ in range(m)]
centroids = points[:k]
labels = [0] * m
for _ in range(1, n):
    labels = [min(range(k), key=lambda j: math.dist(point, centroids[j])) for point in points]
    shift = 0.0
    for j in range(k):
        if members := [point for point, label in zip(points, labels, strict=True) if label == j]:
            mean = [sum(column) / len(members) for column in zip(*members, strict=True)]
            shift = max(shift, math.dist(mean, centroids[j]) ** 2)
            centroids[j] = mean
    if shift < 1e-8:
        break
print(*(labels.count(j) for j in range(k)))
