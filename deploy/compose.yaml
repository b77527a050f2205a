# Street Capture with PostgreSQL, behind Caddy, which fetches its own certificate. See docs/hosting.md.
name: street-capture

x-service: &service
  restart: unless-stopped
  # Its files rotate, so no flood of requests fills the disk.
  logging:
    driver: local

services:
  app:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    depends_on:
      database:
        condition: service_healthy
    environment:
      STREET_CAPTURE_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
      STREET_CAPTURE_ORGANISER_KEY: ${ORGANISER_KEY:?Set ORGANISER_KEY in deploy/.env}
      STREET_CAPTURE_DATABASE_URL: postgresql://games@database/games
      PGPASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in deploy/.env}
      STREET_CAPTURE_WORKERS: ${WORKERS:-2}
      # The app publishes no port, so only Caddy can ask it, from wherever Docker puts their network.
      STREET_CAPTURE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      STREET_CAPTURE_LOG_LEVEL: info
    volumes:
      - backups:/data

  database:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: games
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in deploy/.env}
    healthcheck:
      # Over TCP, since the image first runs a passing server that listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=games]
      interval: 5s
      retries: 24
    volumes:
      - database:/var/lib/postgresql/data

  caddy:
    <<: *service
    image: caddy:2
    depends_on:
      - app
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in deploy/.env}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  backups:
  certificates:
  database:
