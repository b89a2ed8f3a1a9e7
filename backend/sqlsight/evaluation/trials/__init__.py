"""One prediction run again on request, so that its rows can be looked at."""
