# What the two compose files have in common.
services:
  balcao:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    stop_grace_period: 40s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    volumes:
      - data:/data
      - ${CONFIG_FOLDER:-./config}:/config:ro

  web:
    extends: balcao
    command: [serve, --port, "5005"]
    environment:
      BALCAO_TOKEN: ${BALCAO_TOKEN:?set it in docker/.env}
      BALCAO_OPERATOR_PASSWORD: ${BALCAO_OPERATOR_PASSWORD:-}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:5005/ready")
      interval: 15s
      timeout: 5s
      start_period: 10m # The first start downloads the models.

  telegram:
    extends: balcao
    command: [telegram, --port, "8080"]
    profiles: [telegram]
    environment:
      BALCAO_TELEGRAM_TOKEN: ${BALCAO_TELEGRAM_TOKEN:-}
