"""Readers and writers of the model. They compute no mathematics."""
