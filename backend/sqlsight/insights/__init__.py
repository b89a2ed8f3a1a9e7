"""What a dataset's questions have in common, and where a run stands out. Needs no store."""
