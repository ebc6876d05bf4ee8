# Two nodes over PostgreSQL, for players who reach this machine as GAME_HOST:
#   GAME_HOST=192.168.1.20 POSTGRES_PASSWORD=... docker compose -f compose.region.yaml up -d
name: wayfare-region

x-node: &node
  image: wayfare
  pull_policy: never
  environment:
    WAYFARE_DATABASE: postgres://wayfare@database/wayfare
    WAYFARE_PASSPHRASE: ${WAYFARE_PASSPHRASE:-}
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose one}
  depends_on:
    database: { condition: service_healthy }
  stop_grace_period: 30s
  restart: unless-stopped

services:
  one:
    <<: *node
    build: { context: ../.., dockerfile: examples/deploy/Dockerfile }
    command: [serve, --node=one, "--listen=:7420", "--public-origin=http://${GAME_HOST:-localhost}:7420"]
    ports: ["7420:7420/tcp", "7420:7420/udp"]
  two:
    <<: *node
    command: [serve, --node=two, "--listen=:7421", "--public-origin=http://${GAME_HOST:-localhost}:7421"]
    ports: ["7421:7421/tcp", "7421:7421/udp"]
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: wayfare
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one}
    healthcheck:
      test: [CMD, pg_isready, --host=localhost, --username=wayfare]
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]
    stop_grace_period: 30s
    restart: unless-stopped

volumes:
  database:
