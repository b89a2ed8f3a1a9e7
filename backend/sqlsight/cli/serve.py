"""`sqlsight serve`."""

import threading
from typing import Annotated

from typer import Option

from sqlsight.cli.progress import progress_bars
from sqlsight.cli.storage import opened_store

DEFAULT_PORT = 8765


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. Beyond loopback, a token is required.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    sample: Annotated[bool, Option("--sample", help="Load the sample, the first time.")] = False,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Serve the dashboard."""
    import webbrowser

    from sqlsight.api import server
    from sqlsight.api.guards import is_loopback
    from sqlsight.api.token import take_token
    from sqlsight.jobs.runner import Runner
    from sqlsight.manager.maps import chosen_parser
    from sqlsight.manager.sample import load_sample_once
    from sqlsight.manager.scoring import scheduler_address

    token = take_token(required=not is_loopback(host))
    chosen_parser()
    scheduler_address()
    with server.listen(host, port) as listener, opened_store() as store:
        if sample:
            with progress_bars() as progress:
                load_sample_once(store, progress)
        with Runner(store) as runner:
            address = server.address_of(listener)
            print(f"sqlsight is running at {address} (Ctrl-C stops it)", flush=True)
            if token and token.is_random:
                print(f"Its token is {token.secret}\nSign in at {address}/?token={token.secret}", flush=True)
            if not no_browser:
                # Some browsers return only when closed. Other accounts see their arguments, so no token.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.serve_until_stopped(runner, listener, token)
