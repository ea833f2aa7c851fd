# One machine: docker compose -f docker/compose.sqlite.yml [--profile telegram] up -d
name: balcao

# The settings folder is read-only, so this overrides the db that "balcao init" puts in it.
x-database: &database
  BALCAO_DB: sqlite:////data/${DATABASE_FILE:-balcao.db}

services:
  web:
    extends: {file: services.yml, service: web}
    environment: *database
    ports: ["127.0.0.1:5005:5005"]

  telegram:
    extends: {file: services.yml, service: telegram}
    environment: *database

volumes:
  data:
