"""Counting points on y^2 + x y = x^3 + a2 x^2 + a6 over GF(q), q = 2^d, by 2-adic lifts."""
