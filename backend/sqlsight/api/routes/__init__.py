"""The routes, by what they are about, and what builds their larger replies."""
