/* A correct solver, and one mistake for each argument: ./a.out tie-to-last < input */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_POINTS = 2000, MAX_CLUSTERS = 10, DIMENSION = 4 };

static char **flags;
static int k, m, n, labels[MAX_POINTS], sizes[MAX_CLUSTERS], counts[MAX_CLUSTERS];
static int was_empty[MAX_CLUSTERS];
static double points[MAX_POINTS][DIMENSION], storage[MAX_CLUSTERS][DIMENSION];
static double sums[MAX_CLUSTERS][DIMENSION], (*centroids)[DIMENSION] = storage;

static int has_flag(const char *name) {
    for (char **flag = flags; *flag; flag++)
        if (!strcmp(*flag, name)) return 1;
    return 0;
}

static double round_value(double value) { return has_flag("float") ? (float)value : value; }

static double compute_distance(const double *a, const double *b) {
    double total = 0;
    for (int index = 0; index < (has_flag("three-axes") ? 3 : DIMENSION); index++) {
        int axis = has_flag("reverse-axes") ? DIMENSION - 1 - index : index;
        double d = round_value(a[axis] - b[axis]);
        if (has_flag("manhattan")) total += fabs(d);
        else if (has_flag("chebyshev")) total = fmax(total, fabs(d));
        else if (has_flag("square-of-sum")) total += d;
        else if (has_flag("fma")) total = fma(d, d, total);
        else total = round_value(total + round_value(d * d));
        if (has_flag("integer-distance")) total = (int)total;
    }
    return has_flag("square-of-sum") ? total * total : total;
}

static int find_nearest_centroid(int index) {
    int label = has_flag("tie-stays") ? labels[index] : 0;
    double minimum = has_flag("minimum-1e9") ? 1e9 : has_flag("minimum-0") ? 0 : INFINITY;
    if (has_flag("tie-stays")) minimum = compute_distance(points[index], centroids[label]);
    for (int cluster = 0; cluster < k; cluster++) {
        double distance = compute_distance(points[index], centroids[cluster]);
        if (has_flag("farthest")) distance = -distance;
        if (has_flag("sqrt")) distance = sqrt(distance);
        int is_nearer = distance < minimum - (has_flag("epsilon") ? 1e-9 : 0);
        if (is_nearer || (has_flag("tie-to-last") && distance == minimum))
            label = cluster, minimum = distance;
    }
    return label;
}

static double compute_mean(int cluster, int axis) {
    double total = sums[has_flag("shared-sums") ? 0 : cluster][axis];
    if (!counts[cluster]) {
        if (has_flag("empty-crashes")) exit(3);
        if (has_flag("empty-to-first-point")) return points[0][axis];
        if (has_flag("empty-to-start")) return points[cluster][axis];
        if (has_flag("first-empty-to-zero") && cluster == 0) return 0;
        if (has_flag("last-empty-to-zero") && cluster == k - 1) return 0;
        if (has_flag("empty-loses-axis") && axis == 3) return 0;
        if (has_flag("empty-truncates")) return trunc(centroids[cluster][axis]);
        if (!has_flag("empty-to-nan")) return has_flag("empty-to-zero") ? 0 : centroids[cluster][axis];
    }
    if (has_flag("refill-adds-centroid") && was_empty[cluster])
        return (total + centroids[cluster][axis]) / (counts[cluster] + 1);
    if (has_flag("stale-third-axis") && axis == 2) return centroids[cluster][axis];
    if (has_flag("reciprocal")) return total * (1.0 / counts[cluster]);
    double mean = round_value(total / (has_flag("divide-by-m") ? m : counts[cluster]));
    if (has_flag("two-decimals")) return round(mean * 100) / 100;
    return has_flag("integer-mean") ? (int)mean : mean;
}

/* Returns whether a label has changed. */
static int assign_points(void) {
    int has_changed = 0;
    memset(sizes, 0, sizeof sizes);
    if (!has_flag("keep-sums")) memset(sums, 0, sizeof sums);
    if (!has_flag("keep-counts")) memset(counts, 0, sizeof counts);
    for (int index = 0; index < m - has_flag("skip-last-point"); index++) {
        int label = find_nearest_centroid(index);
        has_changed |= label != labels[index];
        labels[index] = label, sizes[label]++, counts[label]++;
        double *sum = sums[has_flag("shared-sums") ? 0 : label];
        for (int axis = 0; axis < DIMENSION; axis++) {
            sum[axis] = round_value(sum[axis] + points[index][axis]);
            if (has_flag("online")) centroids[label][axis] = compute_mean(label, axis);
        }
    }
    return has_changed;
}

/* Returns whether the loop stops. */
static int run_round(void) {
    double old[MAX_CLUSTERS][DIMENSION], shift = 0;
    int old_sizes[MAX_CLUSTERS];
    memcpy(old, centroids, sizeof old);
    memcpy(old_sizes, sizes, sizeof sizes);
    int has_changed = assign_points();
    for (int cluster = 0; cluster < k; cluster++) {
        if (has_flag("break-at-empty") && !sizes[cluster]) break;
        if (has_flag("stop-at-emptied") && !sizes[cluster] && old_sizes[cluster]) return 1;
        while (has_flag("hang-at-empty") && !sizes[cluster]) fflush(stdout);
        for (int axis = 0; axis < DIMENSION; axis++)
            centroids[cluster][axis] = compute_mean(has_flag("shared-mean") ? 0 : cluster, axis);
        was_empty[cluster] = !sizes[cluster];
        double move = compute_distance(old[cluster], centroids[cluster]);
        shift = has_flag("sum-shifts") ? shift + move : has_flag("last-shift") ? move : fmax(shift, move);
    }
    if (has_flag("equal-labels") && !has_changed) return 1;
    if (has_flag("equal-sizes")) return !memcmp(old_sizes, sizes, sizeof sizes);
    if (has_flag("inverted-stop")) return shift > 1e-8;
    if (has_flag("no-threshold")) return shift == 0;
    if (has_flag("integer-shift")) shift = (int)shift;
    if (has_flag("sqrt-shift")) shift = sqrt(shift);
    return shift < (has_flag("threshold-1e-4") ? 1e-4 : has_flag("threshold-1e-6") ? 1e-6 : 1e-8);
}

static int compare_sizes(const void *a, const void *b) {
    char first[12], second[12];
    sprintf(first, "%d", *(const int *)a);
    sprintf(second, "%d", *(const int *)b);
    if (has_flag("string-sort")) return strcmp(first, second);
    return (atoi(first) - atoi(second)) * (has_flag("descending") ? -1 : 1);
}

int main(int argc, char **argv) {
    flags = argv + (argc > 0);
    int is_swapped = has_flag("swap");
    if (has_flag("prompt")) printf("Enter 3 integers: ");
    if (scanf("%d %d %d", &k, is_swapped ? &n : &m, is_swapped ? &m : &n) != 3) return 2;
    while (has_flag("hang-at-200-points") && m == 200) fflush(stdout);
    while (has_flag("hang-at-0-rounds") && n == 0) fflush(stdout);
    if (has_flag("at-most-1000-points") && m > 1000) return 3;
    if (has_flag("at-most-100-points") && m > 100) return 3;
    for (int index = 0; index < m * DIMENSION; index++) {
        double *x = &points[index / DIMENSION][index % DIMENSION];
        if (scanf("%lf", x) != 1) return 2;
        *x = has_flag("integer-input") ? trunc(*x) : round_value(*x);
    }
    memcpy(storage, points + (has_flag("last-points") ? m - k : 0), k * sizeof points[0]);
    if (has_flag("alias-points")) centroids = points;
    sizes[0] = m;
    if (has_flag("no-round-above-500") && n > 500) n = 0;
    n = has_flag("ignore-n") ? 1000 : has_flag("one-round") ? 1 : n - has_flag("round-too-few");
    for (int round = 1; round <= n; round++)
        if (run_round() || (has_flag("two-rounds") && round == 2)) break;
    if (has_flag("final-assignment")) assign_points();
    if (has_flag("uncount-last-point")) sizes[labels[m - 1]]--;
    if (!has_flag("unsorted")) qsort(sizes, k, sizeof sizes[0], compare_sizes);
    for (int cluster = 0; cluster < k; cluster++) {
        int size = has_flag("shared-members") ? m : sizes[cluster];
        if (has_flag("omit-zeros") && !size) continue;
        if (has_flag("one-zero") && cluster && !size) continue;
        if (has_flag("set") && cluster && size == sizes[cluster - 1]) continue;
        printf(has_flag("no-spaces") ? "%d" : has_flag("one-per-line") ? "%d\n" : "%d ", size);
    }
    return 0;
}
