# Replicas behind a proxy: docker compose -f docker/compose.postgres.yml [--profile telegram] up -d
name: balcao

x-database: &database
  BALCAO_DB: postgresql://balcao:${POSTGRES_PASSWORD:?set it in docker/.env}@postgres/balcao

x-replica: &replica
  depends_on:
    postgres: {condition: service_healthy}

x-web: &web
  <<: *replica
  extends: {file: services.yml, service: web}
  environment:
    <<: *database
    BALCAO_PROXIES: 172.29.86.0/24

x-telegram: &telegram
  <<: *replica
  extends: {file: services.yml, service: telegram}
  environment:
    <<: *database
    BALCAO_TELEGRAM_WEBHOOK: https://${SITE:-localhost}/telegram
    BALCAO_TELEGRAM_SECRET: ${BALCAO_TELEGRAM_SECRET:-}

services:
  web-1: *web
  web-2: *web
  telegram-1: *telegram
  telegram-2: *telegram

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: balcao
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, balcao]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE:-localhost}
      WEB_REPLICAS: web-1:5005 web-2:5005
      TELEGRAM_REPLICAS: telegram-1:8080 telegram-2:8080
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config: [{subnet: 172.29.86.0/24}]

volumes:
  data:
  postgres:
  certificates:
