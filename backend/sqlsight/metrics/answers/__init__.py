"""Typed answers: reading them as people and Python print them, and comparing them."""
