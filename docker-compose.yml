# The secrets come from a file named .env beside this one: see docs/deployment.md.
name: sqlsight

x-sqlsight: &sqlsight
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-store: &store
  SQLSIGHT_MONGODB_URL: mongodb://sqlsight@mongo/sqlsight
  SQLSIGHT_MONGODB_PASSWORD: &password ${SQLSIGHT_MONGODB_PASSWORD:?set it in .env, to the output of openssl rand -hex 24}

x-dask: &dask
  <<: *sqlsight
  profiles: [cluster]
  networks: [inner]
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import http.client as h; c = h.HTTPConnection('127.0.0.1', 8787); c.request('GET', '/health'); assert c.getresponse().status == 200
    interval: 10s
    start_period: 60s

services:
  app:
    <<: *sqlsight
    environment:
      <<: *store
      SQLSIGHT_TOKEN: ${SQLSIGHT_TOKEN:?set it in .env, to the output of openssl rand -hex 24}
      SQLSIGHT_DASK_URL: ${COMPOSE_PROFILES:+tcp://scheduler:8786}
    ports: ["${SQLSIGHT_PUBLISH:-127.0.0.1:8765}:8765"]
    networks: [default, inner]
    volumes: ["app:/data"]
    depends_on:
      mongo: { condition: service_healthy }

  mongo:
    image: mongo:8.0
    command: [mongod, --auth, --quiet, --wiredTigerCacheSizeGB, "1"]
    restart: unless-stopped
    environment:
      MONGO_INITDB_ROOT_USERNAME: root
      MONGO_INITDB_ROOT_PASSWORD: ${MONGODB_ROOT_PASSWORD:?set it in .env, to the output of openssl rand -hex 24}
      SQLSIGHT_MONGODB_PASSWORD: *password
    networks: [inner]
    volumes: ["mongo:/data/db", "./mongo-init:/docker-entrypoint-initdb.d:ro"]
    healthcheck:
      # By its name, since the server that runs mongo-init listens on loopback alone.
      test:
        - CMD
        - mongosh
        - --quiet
        - mongodb://mongo/sqlsight
        - --eval
        - db.auth("sqlsight", process.env.SQLSIGHT_MONGODB_PASSWORD)
      interval: 15s
      start_period: 60s

  scheduler:
    <<: *dask
    command: dask scheduler --no-dashboard --dashboard-address 127.0.0.1:8787

  worker:
    <<: *dask
    command: dask worker tcp://scheduler:8786 --no-dashboard --dashboard-address 127.0.0.1:8787
    environment: *store
    depends_on:
      mongo: { condition: service_healthy }
      scheduler: { condition: service_healthy }

networks:
  inner: { internal: true }

volumes:
  app:
  mongo:
