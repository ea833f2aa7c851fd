# One machine: docker compose -f docker/compose.sqlite.yml [--profile telegram] up -d
name: balcao

services:
  web:
    extends: {file: services.yml, service: web}
    ports: ["127.0.0.1:5005:5005"]

  telegram:
    extends: {file: services.yml, service: telegram}

volumes:
  data:
