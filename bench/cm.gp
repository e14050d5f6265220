\\ The peer of cw_cm: a careful script for D = 4d with d = 2 mod 4, where the order is twice a prime.
\\ W is the Weber polynomial, made beforehand, whose root R gives j = (A - 16)^3/A with A = c R^e.
install(FpX_oneroot_split, GG);

\\ Two rounds of trial division, as gcds: the first fits a word.
SMALL = vecprod(primes([3, 53]));
LARGE = vecprod(primes([54, 3000]));
rough(n) = gcd(n, LARGE) == 1;

\\ p = x^2 + d y^2 with x and y odd, so that the orders (x -+ 1)^2 + d y^2 are 2 mod 4.
\\ If 3 splits it must divide y, or it would divide p or both orders. Returns [p, n].
prime_and_order(d, bits) =
{
  my(y = if(d % 3 == 2, 3, 1) * (2 * random(sqrtint(2^(bits - 8) \ d)) + 1));
  my(x = 2 * (sqrtint(2^(bits - 3)) + random(2^(bits \ 2 - 5))) + 1);
  my(p = x^2 + d * y^2, n);
  forstep(u = 2 * x, oo, 4,
    if(gcd(p, SMALL) == 1,
      n = (p + 1 - u) / 2;
      if(gcd(n, SMALL) == 1 && rough(p) && rough(n) && ispseudoprime(p) && ispseudoprime(n), return([p, n]));
      n += u;
      if(gcd(n, SMALL) == 1 && rough(p) && rough(n) && ispseudoprime(p) && ispseudoprime(n), return([p, n])));
    p += 2 * u + 4);
}

curve(W, c, e, d, bits) =
{
  my([p, n] = prime_and_order(d, bits), A = c * Mod(FpX_oneroot_split(lift(W * Mod(1, p)), p), p)^e);
  my(j = (A - 16)^3 / A, k = j / (1728 - j), t = 2, E, G);
  while(kronecker(t, p) == 1, t++);
  foreach([1, t], s,
    E = ellinit([3 * k * s^2, 2 * k * s^3]);
    G = ellmul(E, random(E), 2);
    if(ellmul(E, G, n) == [0], return([p, E.a4, E.a6, G, n])));
  error("neither twist has the order");
}

\\ Prints the mean time in microseconds.
measure(W, c, e, d, bits, seed, count) =
{
  setrand(seed + 1);
  my(start = getabstime());
  for(i = 1, count, curve(W, c, e, d, bits));
  print("cm\tGP\t", 1000. * (getabstime() - start) / count);
}
