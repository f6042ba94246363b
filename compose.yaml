# Every compose command reads the password from the file .env:
#   [ -e .env ] || (umask 077; echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env)
#   docker compose up --detach --wait
#   docker compose exec tallymark cat /data/admin-token
services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    command: -c shared_buffers=2GB -c max_wal_size=4GB -c random_page_cost=1.1 -c max_locks_per_transaction=256
    environment:
      POSTGRES_USER: tallymark
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?write it to .env as the top of compose.yaml shows}
    shm_size: 256mb
    volumes:
      - postgres:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tallymark]
      interval: 2s
      start_period: 10m

  tallymark:
    build: .
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      TALLYMARK_DATABASE_URL: postgresql://tallymark@postgres/tallymark
      PGPASSWORD: ${POSTGRES_PASSWORD:?write it to .env as the top of compose.yaml shows}
      TALLYMARK_PUBLIC_URL: ${TALLYMARK_PUBLIC_URL:-http://127.0.0.1:8000}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data

volumes:
  postgres:
  data:
