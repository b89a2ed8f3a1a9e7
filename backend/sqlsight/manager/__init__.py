"""The Model Manager: datasets, their databases, runs and results, kept in MongoDB."""
