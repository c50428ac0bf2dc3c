# Needs seven secrets in .env: see docs/running.md. Any other setting in that file reaches Attache too.
name: attache

x-attache: &attache
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  env_file:
    - path: .env
      required: false
  environment:
    HOST: 0.0.0.0
    PORT: 3000
    PUBLIC_URL: ${PUBLIC_URL:-http://127.0.0.1:${PORT:-3000}}
    SERVICE_KEY: ${SERVICE_KEY:?set it in .env}
    ADMIN_PASSWORD: ${ADMIN_PASSWORD:?set it in .env}
    SIGNING_SECRET: ${SIGNING_SECRET:?set it in .env}
    DATABASE_URL: postgres://attache:${POSTGRES_PASSWORD:?set it in .env}@postgres/attache
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis
    S3_ENDPOINT: http://objects:8333
    S3_ACCESS_KEY: ${S3_ACCESS_KEY:?set it in .env}
    S3_SECRET_KEY: ${S3_SECRET_KEY:?set it in .env}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
    objects: { condition: service_healthy }

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 12

services:
  api:
    <<: *attache
    command: api
    ports:
      - ${HOST:-127.0.0.1}:${PORT:-3000}:3000
    healthcheck:
      <<: *health
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:3000/health/ready').then((r) => process.exit(r.ok ? 0 : 1))"]

  worker:
    <<: *attache
    command: worker

  migrate:
    <<: *attache
    command: migrate
    restart: 'no'
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:18.6-trixie
    restart: unless-stopped
    # A failed statement and its details can hold file names and text.
    command: postgres -c log_error_verbosity=terse -c log_min_error_statement=panic
    environment:
      POSTGRES_USER: attache
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, attache]

  redis:
    image: redis:8.8.0-alpine
    restart: unless-stopped
    user: redis
    # The password goes in through stdin, which keeps it out of the host's process list.
    command:
      - sh
      - -c
      - |
        exec redis-server - <<END
        requirepass $$REDISCLI_AUTH
        appendonly yes
        maxmemory-policy noeviction
        END
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes:
      - redis:/data
    healthcheck:
      <<: *health
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]

  objects:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    stop_grace_period: 30s
    # Only the S3 gateway asks for keys, so the other parts stay on the container's own loopback.
    command: >-
      server -dir=/data -ip=127.0.0.1 -volume.max=0 -master.volumeSizeLimitMB=1024
      -master.volumePreallocate=false -master.telemetry=false -s3 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: ${S3_ACCESS_KEY}
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY}
    volumes:
      - objects:/data
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8333/healthz']

volumes:
  postgres:
  redis:
  objects:
