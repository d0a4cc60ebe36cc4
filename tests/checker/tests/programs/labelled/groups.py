import sys


def read_input():  # assignment
    tokens = iter(sys.stdin.read().split())  # assignment
    k = int(next(tokens))  # assignment
    m = int(next(tokens))  # assignment
    n = int(next(tokens))  # assignment
    points = []  # assignment
    for _ in range(m):  # assignment
        point = []  # assignment
        for _ in range(4):  # assignment
            point.append(float(next(tokens)))  # assignment
        points.append(point)  # assignment
    return k, m, n, points  # assignment


def assign_points(points, centroids, k, m):  # assignment
    clusters = [[] for j in range(k)]  # assignment
    for i in range(m):  # assignment
        distances = [0.0] * k  # assignment
        for j in range(k):  # assignment
            for t in range(4):  # assignment
                difference = points[i][t] - centroids[j][t]  # assignment
                distances[j] += difference * difference  # assignment
        nearest_index = distances.index(min(distances))  # assignment
        clusters[nearest_index].append(i)  # assignment
    return clusters  # assignment


def compute_centroids(points, clusters, centroids, k):  # update
    next_centroids = []  # update
    for j in range(k):  # update
        if len(clusters[j]) == 0:  # update
            next_centroids.append(centroids[j])  # update
            continue  # update
        mean = []  # update
        for t in range(4):  # update
            total = 0.0  # update
            for i in clusters[j]:  # update
                total += points[i][t]  # update
            mean.append(total / len(clusters[j]))  # update
        next_centroids.append(mean)  # update
    return next_centroids  # update


def check_convergence(centroids, next_centroids, k):  # stop rule
    shifts = [0.0] * k  # stop rule
    for j in range(k):  # stop rule
        for t in range(4):  # stop rule
            displacement = next_centroids[j][t] - centroids[j][t]  # stop rule
            shifts[j] += displacement * displacement  # stop rule
    return max(shifts) < 1e-8  # stop rule


def print_sizes(clusters, k):  # output
    sizes = []  # output
    for j in range(k):  # output
        sizes.append(len(clusters[j]))  # output
    print(" ".join(map(str, sorted(sizes))))  # output


def main():
    k, m, n, points = read_input()  # assignment
    centroids = points[:k]  # assignment
    clusters = [[] for j in range(k)]  # assignment
    round_count = 0  # stop rule
    converged = False  # stop rule
    while round_count < n and not converged:  # stop rule
        clusters = assign_points(points, centroids, k, m)  # assignment
        next_centroids = compute_centroids(points, clusters, centroids, k)  # update
        converged = check_convergence(centroids, next_centroids, k)  # stop rule
        centroids = next_centroids  # update
        round_count += 1  # stop rule
    print_sizes(clusters, k)  # output


if __name__ == "__main__":
    main()
