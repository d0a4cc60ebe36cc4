"""scikit-learn from the same start. Its rule differs, so its answer may too."""

import sys

import numpy as np
from sklearn.cluster import KMeans

k, m, n = map(int, sys.stdin.readline().split())
points = np.loadtxt(sys.stdin, max_rows=m, ndmin=2)
model = KMeans(k, init=points[:k], n_init=1, max_iter=n, tol=0).fit(points)
print(*np.sort(np.bincount(model.labels_, minlength=k)))
