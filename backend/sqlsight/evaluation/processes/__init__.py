"""Scoring in other processes, whatever becomes of them."""
