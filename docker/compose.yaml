# Croupier on one machine. docs/deployment.md says how to make the four secrets, which have no defaults.
name: croupier

x-croupier: &croupier
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    DATABASE_URL: postgresql://croupier:${POSTGRES_PASSWORD:?}@postgres/croupier
    REDIS_URL: redis://:${VALKEY_PASSWORD:?}@valkey:6379/0
    SECRET_KEY: ${SECRET_KEY:?}
    CROUPIER_ENCRYPTION_KEYS: ${CROUPIER_ENCRYPTION_KEYS:?}
    # A proxy on this machine comes in through the network's gateway.
    CROUPIER_TRUSTED_PROXIES: ${CROUPIER_TRUSTED_PROXIES:-172.29.0.1}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    AWS_ACCESS_KEY_ID: ${AWS_ACCESS_KEY_ID:-}
    AWS_ALLOW_HTTP: ${AWS_ALLOW_HTTP:-}
    AWS_CA_BUNDLE: ${AWS_CA_BUNDLE:-}
    AWS_ENDPOINT: ${AWS_ENDPOINT:-}
    AWS_REGION: ${AWS_REGION:-}
    AWS_SECRET_ACCESS_KEY: ${AWS_SECRET_ACCESS_KEY:-}
    AWS_SESSION_TOKEN: ${AWS_SESSION_TOKEN:-}
    CROUPIER_ALERT_URL: ${CROUPIER_ALERT_URL:-}
    CROUPIER_ARCHIVE_URL: ${CROUPIER_ARCHIVE_URL:-/var/lib/croupier/archive}
    CROUPIER_KEEP_MONTHS: ${CROUPIER_KEEP_MONTHS:-}
    CROUPIER_LOG_LEVEL: ${CROUPIER_LOG_LEVEL:-}
    CROUPIER_METRICS_TOKEN: ${CROUPIER_METRICS_TOKEN:-}
    CROUPIER_OUTBOUND_CA_FILE: ${CROUPIER_OUTBOUND_CA_FILE:-}
    CROUPIER_OUTBOUND_CERT_FILE: ${CROUPIER_OUTBOUND_CERT_FILE:-}
    CROUPIER_OUTBOUND_KEY_FILE: ${CROUPIER_OUTBOUND_KEY_FILE:-}
    CROUPIER_OUTBOUND_PROXY: ${CROUPIER_OUTBOUND_PROXY:-}
    CROUPIER_RATES_URL: ${CROUPIER_RATES_URL:-}
    CROUPIER_REQUIRE_TOTP: ${CROUPIER_REQUIRE_TOTP:-}
    CROUPIER_SECOND_APPROVER: ${CROUPIER_SECOND_APPROVER:-}
    CROUPIER_STREAM: ${CROUPIER_STREAM:-}
  depends_on:
    migrate: { condition: service_completed_successfully }
    valkey: { condition: service_healthy }
  init: true
  read_only: true
  tmpfs: [/tmp]
  volumes: ["archive:/var/lib/croupier/archive"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  stop_grace_period: 30s # to finish the wallet calls in flight

x-probe: &probe
  interval: 10s
  timeout: 5s
  start_period: 30s

x-still-working: &still-working
  <<: *probe
  test: [CMD-SHELL, "find /tmp/alive -newermt '15 seconds ago' | grep -q ."]

services:
  postgres:
    image: postgres:18
    # The text of a failed statement may hold session tokens.
    command: [postgres, -c, max_connections=200, -c, shared_buffers=256MB, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: croupier
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["ledger:/var/lib/postgresql"]
    shm_size: 256mb
    restart: unless-stopped
    stop_grace_period: 60s
    healthcheck:
      <<: *probe
      test: [CMD, pg_isready, --host=127.0.0.1, --username=croupier]

  valkey:
    image: valkey/valkey:9
    command: [valkey-server, --requirepass, "${VALKEY_PASSWORD:?}", --save, ""]
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?}
    restart: unless-stopped
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]

  migrate:
    <<: *croupier
    command: [migrate, --no-input]
    depends_on:
      postgres: { condition: service_healthy }
    restart: "no"

  web:
    <<: *croupier
    command: [serve, --host=0.0.0.0, "--workers=${WEB_WORKERS:-2}"]
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=4)"]

  worker:
    <<: *croupier
    command: [worker, --alive-file=/tmp/alive]
    healthcheck: *still-working

  beat:
    <<: *croupier
    command: [beat, --alive-file=/tmp/alive]
    healthcheck: *still-working

volumes:
  archive:
  ledger:

networks:
  default:
    ipam:
      config:
        - { subnet: 172.29.0.0/24, gateway: 172.29.0.1 }
