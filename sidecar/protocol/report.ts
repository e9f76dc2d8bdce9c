// biome-ignore-all lint/style/noRestrictedImports: the old address of modules that have moved
export * from "../present/markdown.js";
export * from "../present/sections.js";
export type { Action } from "./procedures/round/inventions.js";
export { labelOf } from "./setup.js";
