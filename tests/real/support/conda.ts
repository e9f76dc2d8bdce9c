import { sayToStderr } from "../../../base/progress.js";
import { findConda, installFromConda } from "../../../sidecar/adapters/programs/programs.js";

/** Installs a version of a conda-forge package into the cache, and gives the folder that holds its programs. */
export function fromConda(name: string, version: string) {
  const conda = findConda();
  if (!conda) throw new Error(`This test installs ${name} from conda-forge, and needs micromamba, mamba or conda.`);
  return installFromConda(conda, `${name}-${version}`, [`${name}=${version}`], sayToStderr);
}
