"""Curves on plain integers, by enumeration where possible. Nothing here comes from the product."""

from math import isqrt


def is_small_prime(n):
    return n > 1 and all(n % d for d in range(2, isqrt(n) + 1))


def all_points(p, a, b):
    roots = {}
    for y in range(p):
        roots.setdefault(y * y % p, []).append(y)
    return [(x, y) for x in range(p) for y in roots.get((x**3 + a * x + b) % p, [])]


def add(p, a, P, Q):
    if P is None or Q is None:
        return P or Q
    if P[0] == Q[0] and (P[1] + Q[1]) % p == 0:
        return None
    rise, run = (3 * P[0] ** 2 + a, 2 * P[1]) if P == Q else (Q[1] - P[1], Q[0] - P[0])
    slope = rise * pow(run, -1, p)
    x = (slope * slope - P[0] - Q[0]) % p
    return x, (slope * (P[0] - x) - P[1]) % p


def multiply(p, a, k, P):
    total = None
    while k:
        if k & 1:
            total = add(p, a, total, P)
        P, k = add(p, a, P, P), k >> 1
    return total


def sec1(point, size):
    return b"\4" + point[0].to_bytes(size) + point[1].to_bytes(size)
