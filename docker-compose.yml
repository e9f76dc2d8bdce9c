# Open WebUI, the sidecar, Ollama and Chroma, with the pipe installed. docs/setup.md has the details.
#
#   docker compose up --detach --wait
#   docker compose exec sidecar cat /secrets/webui-password
#
# Then open http://127.0.0.1:3000 and sign in as operator@example.com.
name: round-table

x-sidecar-image: &sidecar-image
  build: .
  # Chromium runs here without its own sandbox, so the container gives up every privilege it can.
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 5m

services:
  secrets:
    <<: *sidecar-image
    entrypoint: [bash, /app/docker/secrets.sh, /secrets]
    network_mode: none
    volumes: ["secrets:/secrets"]

  sidecar:
    <<: *sidecar-image
    command: [up, --host, 0.0.0.0, --port, "8787", --sidecar-url, "http://sidecar:8787"]
    # To take over a config that "docker compose cp" has put here in the name of the host's user.
    cap_add: [CHOWN]
    init: true
    restart: unless-stopped
    # Chromium locks a profile with the host's name, which must therefore outlast the container.
    hostname: sidecar
    shm_size: 1gb
    # Your seats' API keys, one NAME=value to a line.
    env_file: [{ path: .env, required: false }]
    environment:
      OLLAMA_HOST: http://ollama:11434
      WEBUI_URL: http://open-webui:8080
      WEBUI_ADMIN_EMAIL: &email ${WEBUI_ADMIN_EMAIL:-operator@example.com}
    ports:
      - 127.0.0.1:8787:8787 # the API and the cockpit
      - 127.0.0.1:6080:6080 # the browser seats' display, at /vnc.html
    networks: [default, memory]
    volumes: ["home:/data", "secrets:/secrets:ro"]
    depends_on:
      secrets: { condition: service_completed_successfully }
      ollama: { condition: service_healthy }
      chroma: { condition: service_healthy }
      open-webui: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:8787/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      start_period: 60m # the first start downloads the models

  open-webui:
    # Not the slim image, which cannot read PDFs.
    image: ghcr.io/open-webui/open-webui:v0.12.4
    command:
      - bash
      - -c
      - WEBUI_ADMIN_PASSWORD=$$(cat /secrets/webui-password) WEBUI_SECRET_KEY=$$(cat /secrets/webui-secret) exec bash start.sh
    restart: unless-stopped
    environment:
      WEBUI_ADMIN_EMAIL: *email
      CORS_ALLOW_ORIGIN: http://127.0.0.1:3000;http://localhost:3000
      OFFLINE_MODE: "true"
      ENABLE_OPENAI_API: "false"
      ENABLE_OLLAMA_API: "false"
      OLLAMA_BASE_URL: http://ollama:11434
      BYPASS_EMBEDDING_AND_RETRIEVAL: "true"
    ports: ["127.0.0.1:3000:8080"]
    volumes: ["open-webui:/app/backend/data", "secrets:/secrets:ro"]
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/ready"]

  ollama:
    image: ollama/ollama:0.24.0
    restart: unless-stopped
    environment:
      OLLAMA_NO_CLOUD: "1"
    volumes: ["ollama:/root/.ollama"]
    healthcheck:
      <<: *health
      test: [CMD, ollama, list]

  chroma:
    image: chromadb/chroma:1.5.9
    restart: unless-stopped
    # Chroma has no password, so only the sidecar can reach it.
    networks: [memory]
    volumes: ["chroma:/data"]
    healthcheck:
      <<: *health
      # The image has no HTTP client.
      test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/8000"]

networks:
  memory: { internal: true }

volumes:
  home:
  secrets:
  open-webui:
  ollama:
  chroma:
