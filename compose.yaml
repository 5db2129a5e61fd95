# docker compose up -d                      the bot on SQLite
# docker compose --profile postgres up -d   with PostgreSQL as well; see docs/postgres.md

# The project's name begins its volumes' names. Left to Compose it would be the folder's, and a new
# folder would get empty volumes. A fixed name would hide the volumes that were made under another.
name: >-
  ${COMPOSE_PROJECT_NAME:?add COMPOSE_PROJECT_NAME=bingohall to .env. If the bot has run
  here before, give the name that it had instead, so that it finds its data. `docker volume ls`
  shows that name, followed by _data}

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
