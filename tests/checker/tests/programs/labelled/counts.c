/* A correct program for mutants.py. The comment on a line names its step. */
#include <stdio.h>
double p[5005][4], c[105][4], s[105][4];
int label[5005], count[105], k, m, n, i, j, t;
int main(void) {
    scanf("%d %d %d", &k, &m, &n);
    for (i = 0; i < m; i++) // assignment
        for (t = 0; t < 4; t++) // assignment
            scanf("%lf", &p[i][t]); // assignment
    for (j = 0; j < k; j++) // assignment
        for (t = 0; t < 4; t++) // assignment
            c[j][t] = p[j][t]; // assignment
    for (int r = 0; r < n; r++) { // stop rule
        for (i = 0; i < m; i++) { // assignment
            double least = 1e300; // assignment
            for (j = 0; j < k; j++) { // assignment
                double d = 0; // assignment
                for (t = 0; t < 4; t++) { // assignment
                    double e = p[i][t] - c[j][t]; // assignment
                    d += e * e; // assignment
                }
                if (d < least) least = d, label[i] = j; // assignment
            }
        }
        for (j = 0; j < k; j++) { // update
            count[j] = 0; // update
            for (t = 0; t < 4; t++) // update
                s[j][t] = 0; // update
        }
        for (i = 0; i < m; i++) { // update
            count[label[i]] += 1; // update
            for (t = 0; t < 4; t++) // update
                s[label[i]][t] += p[i][t]; // update
        }
        double shift = 0; // stop rule
        for (j = 0; j < k; j++) { // update
            if (count[j] == 0) continue; // update
            double d = 0; // stop rule
            for (t = 0; t < 4; t++) { // update
                double mean = s[j][t] / count[j]; // update
                d += (mean - c[j][t]) * (mean - c[j][t]); // stop rule
                c[j][t] = mean; // update
            }
            if (d > shift) shift = d; // stop rule
        }
        if (shift < 1e-8) break; // stop rule
    }
    for (i = 0; i < k; i++) // output
        for (j = 0; j < k; j++) // output
            if (count[i] < count[j]) t = count[i], count[i] = count[j], count[j] = t; // output
    for (j = 0; j < k; j++) // output
        printf("%d ", count[j]); // output
}
