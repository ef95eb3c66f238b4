# Ontoquiz on PostgreSQL and Redis, for an HTTPS proxy on this host to reach. See docs/deployment.md.

x-ontoquiz: &ontoquiz
  build: .
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    DATABASE_URL: postgres://ontoquiz:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@database/ontoquiz
    REDIS_URL: redis://redis
    ONTOQUIZ_PUBLIC_URL: ${ONTOQUIZ_PUBLIC_URL:-http://localhost:8000}
    ONTOQUIZ_ASSISTANT_URL: ${ONTOQUIZ_ASSISTANT_URL:-}
    ONTOQUIZ_ASSISTANT_MODEL: ${ONTOQUIZ_ASSISTANT_MODEL:-}
    ONTOQUIZ_ASSISTANT_KEY: ${ONTOQUIZ_ASSISTANT_KEY:-}

x-worker: &worker
  <<: *ontoquiz
  depends_on:
    web: { condition: service_healthy }

services:
  web:
    <<: *ontoquiz
    command: ontoquiz serve --host 0.0.0.0 --no-workers
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      database: { condition: service_healthy }
      redis: { condition: service_started }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz?only=pages')"]
      interval: 10s
      start_period: 2m

  quick-worker:
    <<: *worker
    command: celery --app config.celery worker --pool solo --queues quick

  heavy-worker:
    <<: *worker
    command: celery --app config.celery worker --pool solo --queues heavy

  database:
    image: postgres:17
    restart: unless-stopped
    volumes: [database:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: ontoquiz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ontoquiz]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  data:
  database:
