"""Comparing results, and the statistics of many comparisons."""
