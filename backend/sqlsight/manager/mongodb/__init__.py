"""Reaching MongoDB, and running the private one."""
