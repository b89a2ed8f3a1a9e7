"""Small databases with the schema of a real one, made to tell queries apart."""
