"""The generator: from a field or a curve to a C kit. Nothing here is public API."""
