"""Elements of a group of prime order n, behind one set of functions for every law. Protocols are written on these."""
