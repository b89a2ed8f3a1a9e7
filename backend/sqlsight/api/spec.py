"""`python -m sqlsight.api.spec` prints the OpenAPI document. It needs no MongoDB."""

import json

from sqlsight.api.app import create_app

if __name__ == "__main__":
    print(json.dumps(create_app(None).spec, indent=2))
