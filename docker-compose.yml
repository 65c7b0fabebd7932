# Put SECRET_KEY, POSTGRES_PASSWORD and SITE_URL in a file named .env beside this one, with any
# other settings. `docker compose --profile https up` adds a proxy that gets its own certificate.
name: headtable

x-site: &site
  build: .
  env_file: .env
  environment:
    HEADTABLE_DATA: /data
    DATABASE_URL: postgres://headtable:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/headtable
    REDIS_URL: redis://redis:6379/0
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env}
    SITE_URL: ${SITE_URL:?Set SITE_URL in .env}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    HEADTABLE_OPEN_SIGNUP: ${HEADTABLE_OPEN_SIGNUP:-off}
    HEADTABLE_PLAY_NOW: ${HEADTABLE_PLAY_NOW:-on}
    HEADTABLE_PROXIES: ${HEADTABLE_PROXIES:-}
  volumes:
    - data:/data
  restart: unless-stopped
  init: true
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-often: &often
  interval: 30s
  timeout: 15s
  start_period: 60s

services:
  migrate:
    <<: *site
    command: [headtable, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *site
    command: [headtable, serve, --host, 0.0.0.0, --port, "8000", --workers, "2", --no-sample]
    ports:
      - 127.0.0.1:8000:8000 # Only for the proxy that adds TLS.
    healthcheck:
      <<: *often
      test: [CMD, headtable, alive, web, --port, "8000"]

  worker:
    <<: *site
    command: [celery, -A, config, --quiet, worker, --concurrency, "2"]
    healthcheck:
      <<: *often
      test: [CMD, headtable, alive, worker]

  beat:
    <<: *site
    command: [celery, -A, config, --quiet, beat]
    healthcheck:
      <<: *often
      test: [CMD, headtable, alive, beat]

  https:
    profiles: [https]
    image: caddy:2
    user: "0:0" # It must write the image's /data, and has every privilege but one taken away.
    command: [caddy, reverse-proxy, --from, "${SITE_URL:?Set SITE_URL in .env}", --to, "web:8000"]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    restart: unless-stopped
    depends_on:
      - web
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]

  postgres:
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: headtable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, headtable]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    user: redis
    command: [redis-server, --save, "", --appendonly, "no"] # It holds nothing that must be kept.
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  data:
  postgres:
