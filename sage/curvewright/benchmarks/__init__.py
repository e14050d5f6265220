"""Each kernel beside its peer. docs/performance.md gives the method."""
