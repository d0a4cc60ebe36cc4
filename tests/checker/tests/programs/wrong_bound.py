"""A solver whose sums loop over k coordinates, not 4."""

import math

k, m, n = map(int, input().split())
points = [list(map(float, input().split())) for _ in range(m)]
centroids = points[:k]
sizes = [m] + [0] * (k - 1)
for _ in range(n):
    sizes, sums = [0] * k, [[0.0] * 4 for _ in range(k)]
    for point in points:
        label = min(range(k), key=lambda j: math.dist(point, centroids[j]))
        sizes[label] += 1
        for axis in range(k):
            sums[label][axis] += point[axis]
    means = [[x / sizes[j] for x in sums[j]] if sizes[j] else centroids[j] for j in range(k)]
    shift = max(map(math.dist, centroids, means)) ** 2
    centroids = means
    if shift < 1e-8:
        break
print(*sorted(sizes))
