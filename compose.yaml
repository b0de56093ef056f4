# Put DISCORD_TOKEN=... in a file named .env beside this one, then: docker compose up --detach --build
# Any other setting can go there too. docs/deploying.md describes the two profiles.
x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, unlike the default

services:
  bot:
    <<: *service
    build: .
    # Reaps a worker, should it die.
    init: true
    stop_grace_period: 30s
    env_file:
      - path: .env
        required: false
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN in the environment or in .env}
      # For Caddy. The port is not published, so only these containers can reach it.
      RAILTRACKS_WEB_HOST: 0.0.0.0
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  caddy:
    <<: *service
    profiles: [caddy]
    image: caddy:2
    environment:
      PUBLIC_URL: ${RAILTRACKS_PUBLIC_URL:-}
      BOT_ADDRESS: bot:${RAILTRACKS_WEB_PORT:-8080}
    # Caddy would take a slash at the end of the address as the only path to serve.
    command:
      - sh
      - -c
      - >-
        : "$${PUBLIC_URL:?Set RAILTRACKS_PUBLIC_URL in .env}";
        BOARD_ADDRESS="$${PUBLIC_URL%/}" exec caddy run --config /etc/caddy/Caddyfile
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    <<: *service
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: railtracks
      # The bot reads PGPASSWORD too, so the password is written once and needs no escaping.
      POSTGRES_PASSWORD: ${PGPASSWORD:-}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, railtracks]
      interval: 5s
      retries: 24
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  data:
  certificates:
  postgres:
