"""The rule in NumPy: distances column by column, then `argmin` and `bincount`."""

import sys

import numpy as np

k, m, n = map(int, sys.stdin.readline().split())
columns = np.loadtxt(sys.stdin, max_rows=m, ndmin=2).T.copy()
centroids = columns[:, :k].copy()
labels = np.zeros(m, dtype=np.intp)
total, term = np.empty((k, m)), np.empty((k, m))
for _ in range(n):
    for axis, (column, centers) in enumerate(zip(columns, centroids)):
        out = term if axis else total
        np.subtract(column, centers[:, None], out=out)
        out *= out
        if axis:
            total += term
    labels = total.argmin(axis=0)
    sizes = np.bincount(labels, minlength=k)
    sums = np.array([np.bincount(labels, column, k) for column in columns])
    means = np.where(sizes > 0, sums / np.maximum(sizes, 1), centroids)
    shift = ((means - centroids) ** 2).sum(axis=0).max()
    centroids = means
    if shift < 1e-8:
        break
print(*np.sort(np.bincount(labels, minlength=k)))
