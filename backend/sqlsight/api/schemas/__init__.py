"""The bodies of the JSON API. The front end's types are generated from them."""
