k, m, n = map(int, input().split())  # assignment
points = []  # assignment
for _ in range(m):  # assignment
    points.append(list(map(float, input().split())))  # assignment
centroids = []  # assignment
for j in range(k):  # assignment
    centroids.append(points[j][:])  # assignment
labels = [0] * m  # assignment
for _ in range(n):  # stop rule
    for i in range(m):  # assignment
        best_index = 0  # assignment
        best_distance = float("inf")  # assignment
        for j in range(k):  # assignment
            distance = 0.0  # assignment
            for t in range(4):  # assignment
                distance += (points[i][t] - centroids[j][t]) ** 2  # assignment
            if distance < best_distance:  # assignment
                best_distance = distance  # assignment
                best_index = j  # assignment
        labels[i] = best_index  # assignment
    sums = [[0.0] * 4 for j in range(k)]  # update
    counts = [0] * k  # update
    for i in range(m):  # update
        counts[labels[i]] += 1  # update
        for t in range(4):  # update
            sums[labels[i]][t] += points[i][t]  # update
    previous_centroids = [centroid[:] for centroid in centroids]  # stop rule
    for j in range(k):  # update
        if counts[j] > 0:  # update
            for t in range(4):  # update
                centroids[j][t] = sums[j][t] / counts[j]  # update
    max_shift = 0.0  # stop rule
    for j in range(k):  # stop rule
        shift = 0.0  # stop rule
        for t in range(4):  # stop rule
            shift += (centroids[j][t] - previous_centroids[j][t]) ** 2  # stop rule
        max_shift = max(max_shift, shift)  # stop rule
    if max_shift < 1e-8:  # stop rule
        break  # stop rule
sizes = [0] * k  # output
for i in range(m):  # output
    sizes[labels[i]] += 1  # output
sizes.sort()  # output
print(*sizes)  # output
