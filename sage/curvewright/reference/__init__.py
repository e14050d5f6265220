"""The mathematics, written to be read beside the papers. It knows nothing of C."""
