"""Bit-sliced arithmetic agrees with Python's integers."""

import random
import struct
from itertools import product

import pytest

import solution


def encode_planes(values, bit_width):
    return [sum((n >> bit & 1) << i for i, n in enumerate(values)) for bit in range(bit_width)]


def pad_planes(planes, bit_width):
    return planes + [0] * (bit_width - len(planes))


@pytest.mark.parametrize("widths", [(0, 0), (0, 3), (1, 1), (2, 5), (4, 4)])
def test_add_planes_is_right_for_every_pair(widths):
    pairs = list(product(*[range(2**width) for width in widths]))
    a, b = map(encode_planes, zip(*pairs), widths)
    for total in solution.add_planes(a, b), solution.add_planes(b, a):
        assert pad_planes(total, 7) == encode_planes(list(map(sum, pairs)), 7)


def test_multiples_are_right_for_every_value():
    multiples = solution.compute_multiples(encode_planes(range(32), 5))
    for factor in range(4, 9):
        expected = encode_planes([factor * x for x in range(32)], 9)
        assert pad_planes(multiples[factor], 9) == expected


def test_near_minimum_masks_are_right_for_every_triple():
    triples = [(4, 3, 5), *product(range(16), repeat=3)]
    scores = [encode_planes(values, 4) for values in zip(*triples)]
    expected = [encode_planes([t[j] <= min(t) + 1 for t in triples], 1)[0] for j in range(3)]
    for mask in 2 ** len(triples) - 1, random.Random(0).getrandbits(len(triples)):
        actual = solution.find_near_minimum_masks(scores, mask)
        assert list(actual) == [plane & mask for plane in expected]


@pytest.mark.parametrize("count", [1, 7, 8, 9, 64, 203])
def test_transposed_doubles_select_by_their_bits(count):
    rng = random.Random(count)
    values = [rng.choice((-1, 1)) * 10 ** rng.uniform(-300, 300) for _ in range(count)]
    words = [int.from_bytes(struct.pack(">d", x), "big") >> 29 for x in values]
    planes = solution.transpose_to_planes(values, 35)
    assert planes == encode_planes(words, 35)
    assert solution.select_by_mask(words, planes[0]) == [word for word in words if word % 2]
