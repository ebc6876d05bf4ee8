# One node, with the embedded journal in a volume: docker compose up -d
name: wayfare
services:
  wayfare:
    build: { context: ../.., dockerfile: examples/deploy/Dockerfile }
    image: wayfare
    command: [serve]
    environment:
      WAYFARE_PASSPHRASE: ${WAYFARE_PASSPHRASE:-}
    ports: ["7420:7420/tcp", "7420:7420/udp"]
    volumes: ["data:/data"]
    stop_grace_period: 30s
    restart: unless-stopped
volumes:
  data:
