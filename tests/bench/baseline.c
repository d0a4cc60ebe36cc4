/* The rule in C: a lower bound on the time, and the oracle for every timed run.
   Build with -O2 -ffp-contract=off, since a fused multiply-add is not the rule's arithmetic. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef DIMENSION
#define DIMENSION 4
#endif

typedef double Point[DIMENSION];

static double compute_squared_distance(const double *a, const double *b) {
    double total = 0;
    for (int axis = 0; axis < DIMENSION; axis++) total += (a[axis] - b[axis]) * (a[axis] - b[axis]);
    return total;
}

static int compare_integers(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
    int k, m, n;
    if (scanf("%d %d %d", &k, &m, &n) != 3) return 2;
    Point *points = malloc(m * sizeof(Point)), *centroids = malloc(k * sizeof(Point));
    Point *sums = malloc(k * sizeof(Point));
    int *sizes = calloc(k, sizeof(int));
    for (int i = 0; i < m; i++)
        for (int axis = 0; axis < DIMENSION; axis++)
            if (scanf("%lf", &points[i][axis]) != 1) return 2;
    memcpy(centroids, points, k * sizeof(Point));
    sizes[0] = m;

    for (double shift = 1; n > 0 && shift >= 1e-8; n--) {
        memset(sums, 0, k * sizeof(Point));
        memset(sizes, 0, k * sizeof(int));
        for (int i = 0; i < m; i++) {
            int best = 0;
            double min_distance = compute_squared_distance(points[i], centroids[0]);
            for (int j = 1; j < k; j++) {
                double distance = compute_squared_distance(points[i], centroids[j]);
                if (distance < min_distance) min_distance = distance, best = j;
            }
            sizes[best]++;
            for (int axis = 0; axis < DIMENSION; axis++) sums[best][axis] += points[i][axis];
        }
        shift = 0;
        for (int j = 0; j < k; j++) {
            if (!sizes[j]) continue;
            for (int axis = 0; axis < DIMENSION; axis++) sums[j][axis] /= sizes[j];
            double squared_shift = compute_squared_distance(centroids[j], sums[j]);
            if (squared_shift > shift) shift = squared_shift;
            memcpy(centroids[j], sums[j], sizeof(Point));
        }
    }
    qsort(sizes, k, sizeof(int), compare_integers);
    for (int j = 0; j < k; j++) printf("%d%c", sizes[j], j + 1 < k ? ' ' : '\n');
    return 0;
}
