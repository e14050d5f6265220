"""Wrappers of a kit for other languages. They are printed from the table of operations, and hold no arithmetic."""
