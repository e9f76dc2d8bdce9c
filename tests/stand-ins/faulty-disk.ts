import { basename, dirname } from "node:path";
import type { Disk, OpenFile } from "../../audit/disk.js";

/** How one write goes wrong. `keep` is how many of its bytes reach an appended file; other writes are all or nothing. */
export interface Fault {
  /** `crash` kills the process during the write; `full` only fails it. */
  kind: "crash" | "full";
  keep: number;
}

export interface Write {
  /** Counts from 1, over all processes. */
  number: number;
  operation: "append" | "replace" | "writeOnce";
  path: string;
  bytes: Buffer;
}

/** What every call of a crashed process fails with. */
export class Crash extends Error {}

/** One process's view of the storage. */
export interface ProcessDisk extends Disk {
  readonly crashed: boolean;
  /** As `kill -9`: the locks are freed, and this view can do nothing more. */
  crash(): void;
}

/**
 * Storage in memory, with no timers, for simulations. Each `boot()` is a new process on the same files.
 *
 *     const storage = new FaultyDisk();
 *     storage.fault = ({ number }) => (number === 5 ? { kind: "crash", keep: 17 } : undefined);
 *     const archive = openArchive({ home: "/home", disk: storage.boot() });
 */
export class FaultyDisk {
  /** Tests may read and change these directly. */
  readonly files = new Map<string, Buffer>();
  /** Asked before each write. */
  fault: (write: Write) => Fault | undefined = () => undefined;
  /** Writes use this up, and fail as on a full disk when it runs out. */
  freeBytes = Number.POSITIVE_INFINITY;
  writes = 0;
  private readonly modified = new Map<string, number>();
  private readonly locks = new Map<string, ProcessDisk>();

  boot(): ProcessDisk {
    const alive = async <T>(action: () => T): Promise<T> => {
      if (disk.crashed) throw new Crash("The process has crashed.");
      return action();
    };
    const disk: ProcessDisk & { crashed: boolean } = {
      crashed: false,
      crash: () => {
        disk.crashed = true;
        for (const [path, holder] of this.locks) if (holder === disk) this.locks.delete(path);
      },
      read: (path) => alive(() => this.files.get(path)),
      readPart: (path, start, length) => alive(() => this.existing(path).subarray(start, start + length)),
      stat: (path) =>
        alive(() => {
          const file = this.files.get(path);
          return file && { size: file.length, modifiedMs: this.modified.get(path) ?? 0 };
        }),
      names: (folder) =>
        alive(() => [...this.files.keys()].filter((path) => dirname(path) === folder).map((path) => basename(path))),
      replace: (path, text) => alive(() => this.write(disk, "replace", path, text)),
      writeOnce: (path, text) =>
        alive(() => {
          if (this.files.has(path)) return false;
          this.write(disk, "writeOnce", path, text);
          return true;
        }),
      remove: (path) => alive(() => void this.files.delete(path)),
      open: (path, mode) =>
        alive((): OpenFile | undefined => {
          if (this.locks.has(path) || (mode === "new" && this.files.has(path))) return undefined;
          this.files.set(path, mode === "new" ? Buffer.alloc(0) : this.existing(path));
          this.locks.set(path, disk);
          return {
            append: (text) => alive(() => this.write(disk, "append", path, text)),
            close: async () => {
              if (this.locks.get(path) === disk) this.locks.delete(path);
            },
          };
        }),
      isLocked: (path) => alive(() => this.locks.has(path)),
    };
    return disk;
  }

  private existing(path: string): Buffer {
    const file = this.files.get(path);
    if (!file) throw Object.assign(new Error(`ENOENT: no such file, ${path}`), { code: "ENOENT" });
    return file;
  }

  private write(disk: ProcessDisk, operation: Write["operation"], path: string, text: string): void {
    const bytes = Buffer.from(text);
    this.writes += 1;
    const fault = this.fault({ number: this.writes, operation, path, bytes });
    const kept = bytes.subarray(0, Math.min(fault?.keep ?? bytes.length, this.freeBytes));
    const isWhole = kept.length === bytes.length;
    if (operation === "append" || isWhole) {
      this.files.set(path, operation === "append" ? Buffer.concat([this.existing(path), kept]) : kept);
      this.modified.set(path, this.writes);
      this.freeBytes -= kept.length;
    }
    if (fault?.kind === "crash") {
      disk.crash();
      throw new Crash(`The process crashed in write ${this.writes}.`);
    }
    if (fault || !isWhole) throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  }
}
