\\ The second opinion on RFC 9380's maps, and on a field's constants. Arguments and results are integers.

\\ PARI's issquare would first factor the modulus, and so prove it prime, in each call.
cw_is_square(a) = kronecker(lift(a), a.mod) >= 0;
cw_signed_root(square, sign) = my(y = sqrt(square)); if(lift(y) % 2 == sign, y, -y);

cw_sswu(p, A, B, Z, u) =
{
  my(w = Mod(Z * u^2, p), g(x) = x^3 + A * x + B, x = if(w^2 + w, -B * (w^2 + w + 1) / (A * (w^2 + w)), B / Mod(Z * A, p)));
  if(!cw_is_square(g(x)), x *= w);
  lift([x, cw_signed_root(g(x), u % 2)]);
}

cw_svdw(p, A, B, Z, u) =
{
  my(g(x) = x^3 + A * x + B, z = Mod(Z, p), w = u^2 * g(z), h = 3 * z^2 + 4 * A, c = cw_signed_root(-g(z) * h, 0));
  my(xs = if(w^2 == 1, [-z / 2, z], [-z / 2 - u * c / (1 + w), -z / 2 + u * c / (1 + w), z - 4 * g(z) / h * ((1 + w) / (1 - w))^2]));
  my(x = [x | x <- xs, cw_is_square(g(x))][1]);
  lift([x, cw_signed_root(g(x), u % 2)]);
}

cw_elligator2(p, J, K, Z, u) =
{
  my(w = Mod(1 + Z * u^2, p), s = if(w, -J / w, Mod(-J, p)), g(s) = (s^3 + J * s^2 + s) / K^3, first = cw_is_square(g(s)));
  if(!first, s = -s - J);
  lift([s, K * cw_signed_root(g(s), first)]);
}

\\ Whether Z meets the RFC's criteria for each map.
cw_sswu_allows(p, A, B, Z) =
{
  my(z = Mod(Z, p), g = 'x^3 + A * 'x + B);
  A * B % p && !cw_is_square(z) && z != -1 && polisirreducible(Mod(1, p) * (g - Z)) && cw_is_square(subst(g, 'x, B / (z * A)));
}

\\ Those of the criteria by which every element goes to the curve. A published Z may miss the others.
cw_sswu_serves(p, A, B, Z) =
{
  my(z = Mod(Z, p));
  A * B % p && !cw_is_square(z) && cw_is_square(subst('x^3 + A * 'x + B, 'x, B / (z * A)));
}

cw_svdw_allows(p, A, B, Z) =
{
  my(z = Mod(Z, p), g(x) = x^3 + A * x + B);
  kronecker(lift(-g(z) * (3 * z^2 + 4 * A)), p) == 1 && (cw_is_square(g(z)) || cw_is_square(g(-z / 2)));
}

cw_elligator2_allows(p, J, K, Z) = J * K % p && kronecker(Z, p) == -1;

cw_field_constants_hold(p, limbs, R, R2, inv, twos, g, root) =
{
  p >> (64 * limbs) == 0 && R == lift(Mod(2, p)^(64 * limbs)) && R2 == lift(Mod(2, p)^(128 * limbs))
    && (inv * p + 1) % 2^64 == 0 && twos == valuation(p - 1, 2) && kronecker(g, p) == -1
    && Mod(g, p)^((p - 1) >> twos) == root && Mod(root, p)^(2^(twos - 1)) == -1;
}
