# docker compose up -d                      the bot on SQLite
# docker compose --profile postgres up -d   with PostgreSQL as well; see docs/postgres.md
services:
  bot:
    build: .
    env_file: .env
    volumes:
      - data:/data
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: bingohall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, bingohall]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  postgres:
