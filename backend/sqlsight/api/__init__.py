"""The JSON API behind the dashboard: parse, call, present."""
