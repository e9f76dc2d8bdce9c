# The sidecar, with a browser and a display for browser seats. docker-compose.yml runs it.
FROM node:22.22.0-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --no-audit --no-fund && npm prune --omit=dev --ignore-scripts

FROM node:22.22.0-bookworm-slim
RUN apt-get update \
  && apt-get install --yes --no-install-recommends \
    ca-certificates chromium fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
    novnc openbox tigervnc-standalone-server tigervnc-tools websockify \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /app /app
COPY --chmod=755 docker/roundtable.sh /usr/local/bin/roundtable
ENV ROUNDTABLE_HOME=/data ROUNDTABLE_CACHE=/tmp/cache DISPLAY=:1
WORKDIR /data
ENTRYPOINT ["bash", "/app/docker/sidecar.sh"]
