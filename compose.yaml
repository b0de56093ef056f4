# Put DISCORD_TOKEN=... in a file named .env beside this one, then: docker compose up --detach --build
services:
  bot:
    build: .
    restart: unless-stopped
    # Reaps the puzzle worker, should it die.
    init: true
    stop_grace_period: 30s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN in the environment or in .env}
    volumes:
      - data:/data
    logging:
      driver: local # rotates, unlike the default

volumes:
  data:
