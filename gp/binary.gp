\\ The second opinion on curves over GF(2^d). Bit i of a modulus or an element is its coefficient of t^i.

cw_binary_element(t, a) = t^0 * subst(Pol(binary(a)), 'x, t);

\\ The number of points on y^2 + x y = x^3 + a2 x^2 + a6.
cw_binary_count(modulus, a2, a6) =
{
  my(t = ffgen(Mod(1, 2) * Pol(binary(modulus)), 't));
  ellcard(ellinit([1, cw_binary_element(t, a2), 0, 0, cw_binary_element(t, a6)]));
}
