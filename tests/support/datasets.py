"""Seeded data sets, each named for its shape.

A generator takes a `random.Random`, the point count m, the cluster count k and the dimension, and
returns m points.
"""

import random

GENERATORS = {}
SMALL_PROBLEM = "2 3 9\n0 0 0 0\n9 9 9 9\n1 0 0 0\n"  # the answer is 1 2


def register_shape(generator):
    GENERATORS[generator.__name__[len("generate_") :]] = generator
    return generator


def build_rows(row_count, dimension, draw_value):
    return [tuple(draw_value() for _ in range(dimension)) for _ in range(row_count)]


@register_shape
def generate_uniform(rng, m, k, dimension):
    return build_rows(m, dimension, rng.random)


@register_shape
def generate_blobs(rng, m, k, dimension):
    centers = build_rows(k, dimension, lambda: rng.uniform(0, 100))
    return [tuple(rng.gauss(c, 6) for c in rng.choice(centers)) for _ in range(m)]


@register_shape
def generate_skewed(rng, m, k, dimension):
    scales = [10 ** (axis % 4) for axis in range(dimension)]
    return [tuple(rng.lognormvariate(0, 1.5) * scale for scale in scales) for _ in range(m)]


@register_shape
def generate_integers(rng, m, k, dimension):
    return build_rows(m, dimension, lambda: float(rng.randrange(1000)))


@register_shape
def generate_grid(rng, m, k, dimension):
    """Exact ties."""
    return build_rows(m, dimension, lambda: float(rng.randrange(6)))


@register_shape
def generate_decimal_grid(rng, m, k, dimension):
    """Apparent ties, which rounding decides."""
    return build_rows(m, dimension, lambda: rng.randrange(5) / 10)


@register_shape
def generate_all_equal(rng, m, k, dimension):
    return build_rows(1, dimension, rng.random) * m


@register_shape
def generate_few_distinct(rng, m, k, dimension):
    """Fewer distinct points than clusters."""
    return rng.choices(build_rows(max(1, k // 2), dimension, rng.random), k=m)


@register_shape
def generate_duplicate_starts(rng, m, k, dimension):
    """All clusters but one start empty, and fill as the others move away."""
    return build_rows(1, dimension, rng.random) * k + build_rows(m - k, dimension, rng.random)


@register_shape
def generate_emptying(rng, m, k, dimension):
    """Starting points, some equal, near a few modes: clusters are empty, and fill later."""
    modes = build_rows(k, 1, lambda: rng.uniform(0, 10))
    starts = [(float(rng.randrange(10)),) * dimension for _ in range(k)]
    rest = rng.choices(modes, k=m - k)
    return starts + [tuple(x + rng.gauss(0, 0.3) for _ in range(dimension)) for (x,) in rest]


@register_shape
def generate_sorted_rows(rng, m, k, dimension):
    return sorted(generate_uniform(rng, m, k, dimension))


@register_shape
def generate_line(rng, m, k, dimension):
    return [
        tuple(t * (axis + 1) for axis in range(dimension)) for (t,) in build_rows(m, 1, rng.random)
    ]


@register_shape
def generate_mirrored(rng, m, k, dimension):
    """Pairs symmetric about x = 0.3, and points on that plane, which rounding assigns."""
    points = []
    while len(points) < m:
        distance = rng.randrange(1, 100) / 100
        rest = tuple(rng.random() for _ in range(dimension - 1))
        points += [(0.3 - distance, *rest), (0.3 + distance, *rest)]
        if len(points) > k and rng.random() < 0.2:
            points.append((0.3, *rest))
    return points[:m]


@register_shape
def generate_lasting_ties(rng, m, k, dimension):
    """Half the points stay exactly between two centroids in every round."""
    points = []
    while len(points) < m:
        rest = tuple(float(rng.randrange(4)) for _ in range(dimension - 1))
        # A cluster of -8, 0, 0 and -8 has its mean at -4, opposite a cluster of 4s.
        points += [(x, *rest) for x in ((-8.0, 4.0, 0.0) if points else (-4.0, 4.0))]
    return points[:m]


@register_shape
def generate_near_bisectors(rng, m, k, dimension):
    """Points between two starting centroids, off the middle by every order of magnitude."""
    points = build_rows(k, dimension, rng.random)
    while len(points) < m:
        a, b = rng.choices(points[:k], k=2)
        t = 0.5 + rng.choice((-1, 1)) * 10 ** rng.uniform(-18, -1)
        points.append(tuple(x + t * (y - x) for x, y in zip(a, b)))
    return points


@register_shape
def generate_fringe(rng, m, k, dimension):
    """Two corners that a sample of the rows misses, at the edge of the bounding box."""
    points = generate_uniform(rng, m, k, dimension)
    corners = {0: 0.0, 1: -0.12499, 6: 1.0, 7: 1.12499}
    return [(corners[i],) * dimension if i in corners else p for i, p in enumerate(points)]


@register_shape
def generate_outlier(rng, m, k, dimension):
    points = generate_uniform(rng, m, k, dimension)
    points[rng.randrange(m)] = (1e12,) * dimension
    return points


@register_shape
def generate_outliers(rng, m, k, dimension):
    """One value in a hundred is an outlier, of any magnitude and either sign."""

    def draw_value():
        if rng.random() < 0.01:
            return rng.choice((-1, 1)) * 10 ** rng.uniform(3, 15)
        return rng.random()

    return build_rows(m, dimension, draw_value)


@register_shape
def generate_offset(rng, m, k, dimension):
    return build_rows(m, dimension, lambda: 1e9 + rng.random())


@register_shape
def generate_huge_offset(rng, m, k, dimension):
    """So few bits are left that sums round by as much as the points differ."""
    return build_rows(m, dimension, lambda: 1e14 + rng.random())


@register_shape
def generate_cancelling(rng, m, k, dimension):
    """Pairs of ±1e17 that absorb the preceding partial sum, then cancel."""
    points = generate_uniform(rng, m, k, dimension)
    for index in range(k, m - 1, 7):
        points[index : index + 2] = [(sign * 1e17, *points[index][1:]) for sign in (1, -1)]
    return points


@register_shape
def generate_huge(rng, m, k, dimension):
    return build_rows(m, dimension, lambda: rng.uniform(-1e150, 1e150))


@register_shape
def generate_minute(rng, m, k, dimension):
    return build_rows(m, dimension, lambda: rng.random() * 1e-140)


@register_shape
def generate_every_scale(rng, m, k, dimension):
    return build_rows(m, dimension, lambda: rng.choice((-1, 1)) * 10 ** rng.uniform(-150, 150))


@register_shape
def generate_underflow(rng, m, k, dimension):
    """Squares keep a few bits, or none."""
    scale = 10 ** rng.uniform(-164, -159)
    return build_rows(m, dimension, lambda: rng.random() * scale)


@register_shape
def generate_denormal(rng, m, k, dimension):
    return build_rows(m, dimension, lambda: rng.randrange(1000) * 5e-324)


@register_shape
def generate_near_tolerance(rng, m, k, dimension):
    """The shifts are close to the default tolerance."""
    return build_rows(m, dimension, lambda: rng.randrange(40) / 10_000)


@register_shape
def generate_zero_rows(rng, m, k, dimension):
    """A file that begins with k rows of zeros."""
    return [(0.0,) * dimension] * k + build_rows(m - k, dimension, rng.random)


@register_shape
def generate_periodic(rng, m, k, dimension):
    """A narrow mode per row index modulo m // 128 + 1: a strided sample sees only one."""
    period = m // 128 + 1
    return [
        tuple(100.0 * (index % period) + rng.random() for _ in range(dimension))
        for index in range(m)
    ]


@register_shape
def generate_nested_scales(rng, m, k, dimension):
    """Each scale holds 40% as many points as the next smaller one, and lies outside its box."""
    scales = [1e3 ** int(rng.expovariate(0.9)) for _ in range(m)]
    return [tuple(scale * rng.random() for _ in range(dimension)) for scale in scales]


@register_shape
def generate_ramp(rng, m, k, dimension):
    """Row i is i on every axis: hundreds of rounds, with exact ties in each."""
    return [(float(index),) * dimension for index in range(m)]


@register_shape
def generate_sorted_blobs(rng, m, k, dimension):
    """Ten distant blobs, in order: from the other nine, the starting centroids look alike."""
    return [tuple(rng.gauss(1e5 * (10 * i // m), 1) for _ in range(dimension)) for i in range(m)]


@register_shape
def generate_all_ties(rng, m, k, dimension):
    """The starting centroids differ only in signs, on axes where every other point is 0."""
    sign_count = min(dimension, (k - 1).bit_length())
    zeros = (0.0,) * (dimension - sign_count)
    starts = [(*((-1.0) ** (j >> a & 1) for a in range(sign_count)), *zeros) for j in range(k)]
    return starts + [(0.0,) * sign_count + row for row in build_rows(m - k, len(zeros), rng.random)]


@register_shape
def generate_zero_squares(rng, m, k, dimension):
    """Values near 1e-170: every squared distance underflows to 0."""
    return build_rows(m, dimension, lambda: rng.random() * 1e-170)


def generate_points(shape, m, k, dimension=4, seed=0):
    """Return m points. `outlier` and `offset` modify the `uniform` points, so times compare."""
    stream = "uniform" if shape in ("outlier", "offset") else shape
    return GENERATORS[shape](random.Random(f"{stream} {seed}"), m, k, dimension)


def format_problem(points, k, n, format_value=repr):
    """Return the judge's input text; `repr` preserves every bit."""
    rows = (" ".join(map(format_value, point)) for point in points)
    return "\n".join([f"{k} {len(points)} {n}", *rows, ""])
