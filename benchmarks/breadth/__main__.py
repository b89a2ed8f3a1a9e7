from benchmarks.breadth import browser, command_line, http, python
from benchmarks.rows import run_at_two_sizes

# The server and the browser start last, so that the earlier rows' memory is their own.
INTERFACES = {"Command": command_line, "Python": python, "HTTP": http, "Browser": browser}

run_at_two_sizes(
    {(work, name): row for name, module in INTERFACES.items() for work, row in module.ROWS.items()},
    size=500,
    runs=slice(1, 3),
)
