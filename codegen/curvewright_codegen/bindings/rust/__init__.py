"""A crate that builds a kit and wraps it safely."""
