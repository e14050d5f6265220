"""Test cases: which inputs to try, and the answers on which Sage and GP agree."""
