"""Stored results and datasets, filtered and written to files."""
