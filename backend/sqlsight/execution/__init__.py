"""Running untrusted SQL on SQLite files: read-only, and under limits."""
