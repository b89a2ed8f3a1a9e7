"""The Feature Extractor: what kind each question is, how alike questions are, and their map."""
