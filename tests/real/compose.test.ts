// No Docker engine is needed: this checks the file as Compose itself reads it, and runs no container.
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { shippedPath } from "../../base/paths.js";
import { OPEN_WEBUI_VERSION } from "../../sidecar/adapters/programs/open-webui-program.js";
import { CHROMA_VERSION } from "../../tokenspace/chroma-server.js";
import { fromConda } from "./support/conda.js";

let services;

beforeAll(async () => {
  const compose = join(await fromConda("docker-compose", "5"), "docker-compose");
  const { stdout, stderr } = await execa(compose, ["config", "--format", "json"], { cwd: shippedPath() });
  expect(stderr).toBe("");
  ({ services } = JSON.parse(stdout));
});

test("the images are pinned to the versions that the other tests run", () => {
  expect(services["open-webui"].image).toBe(`ghcr.io/open-webui/open-webui:v${OPEN_WEBUI_VERSION}`);
  expect(services.chroma.image).toBe(`chromadb/chroma:${CHROMA_VERSION}`);
  expect(services.ollama.image).toMatch(/^ollama\/ollama:\d+\.\d+\.\d+$/);
});

test("the sidecar keeps one privilege: to take over a config that was copied in", () => {
  expect(services.sidecar).toMatchObject({ cap_drop: ["ALL"], cap_add: ["CHOWN"] });
});

test("each server has a health check and a volume, and only three ports are published, on loopback", () => {
  for (const name of ["open-webui", "sidecar", "ollama", "chroma"]) {
    expect(services[name].healthcheck.test[0]).toBe("CMD");
    expect(services[name].volumes[0].type).toBe("volume");
  }
  const ports = Object.values(services).flatMap((service) => service.ports ?? []);
  expect(ports.map(({ host_ip }) => host_ip)).toEqual(["127.0.0.1", "127.0.0.1", "127.0.0.1"]);
});
