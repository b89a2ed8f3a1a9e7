"""Reading SQL: its tokens, its clauses, and how two queries differ."""
