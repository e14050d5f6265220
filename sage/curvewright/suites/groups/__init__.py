"""The group of order n of every family, in its own form, and the cases for its scalars and elements."""
