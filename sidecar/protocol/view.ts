// biome-ignore-all lint/style/noRestrictedImports: the old address of a module that has moved
export * from "../present/view.js";
