"""Users' own tables, read as people save them, with their kinds and keys inferred."""
