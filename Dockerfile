# One image for the server, the Dask scheduler and the workers, so that their versions agree.

FROM node:22-bookworm-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates python3-venv
WORKDIR /source
COPY . .
RUN python3 -m venv /tools && /tools/bin/pip wheel --no-deps --wheel-dir /wheel .

FROM python:3.11-slim-bookworm
RUN --mount=from=build,source=/wheel,target=/wheel --mount=source=constraints.txt,target=/constraints.txt \
    pip install --no-cache-dir --only-binary :all: --constraint /constraints.txt "$(echo /wheel/*.whl)[cluster]"
RUN useradd --uid 10001 --create-home --home-dir /data sqlsight
USER 10001
WORKDIR /data
VOLUME /data
ENV SQLSIGHT_HOME=/data/home SQLSIGHT_CACHE=/data/cache SQLSIGHT_MODELS=/data/models.toml
EXPOSE 8765
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8765); c.request('GET', '/api/health'); assert c.getresponse().status == 200"]
CMD ["sqlsight", "serve", "--host", "0.0.0.0", "--no-browser"]
