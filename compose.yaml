# Needs POSTGRES_PASSWORD, in the environment or in a file named .env. See docs/operations.md.
services:
  streamwise:
    build: .
    environment:
      DATABASE_URL: postgres://streamwise@database/streamwise
      # Apart from the URL, where some characters would need encoding.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    ports:
      - ${STREAMWISE_PUBLISH:-127.0.0.1:3000}:3000
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 30s

  database:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: streamwise
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      # Postgres 18's image keeps its data at another path.
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image first runs a Postgres that listens only on a socket.
      test: pg_isready --host 127.0.0.1 --username streamwise
      interval: 2s
      retries: 60
    restart: unless-stopped
    stop_grace_period: 30s

volumes:
  database:
