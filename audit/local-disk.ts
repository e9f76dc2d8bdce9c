import { randomUUID } from "node:crypto";
import { appendFileSync, closeSync, constants, openSync, readSync, statSync } from "node:fs";
import { type FileHandle, link, mkdir, open, readdir, readFile, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { explain, hasCode } from "../base/file-errors.js";
import { giveWay } from "../base/waiting.js";
import type { Disk, OpenFile } from "./disk.js";
import { isLockedByWriter, takeLock } from "./lock.js";

async function unlessMissing<T>(path: string, reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw explain(error, "read", path);
  }
}

async function using<T>(opening: Promise<FileHandle>, use: (file: FileHandle) => T | Promise<T>): Promise<T> {
  const file = await opening;
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

/** A new file's name survives a power cut only once its folder is synced. Windows and some shares cannot do that. */
async function syncFolder(folder: string): Promise<void> {
  try {
    await using(open(folder, "r"), (handle) => handle.sync());
  } catch (error) {
    if (!hasCode(error, "EISDIR", "EPERM", "EINVAL", "ENOTSUP")) throw error;
  }
}

async function createFile(path: string): Promise<FileHandle> {
  try {
    return await open(path, "ax+", 0o600);
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await syncFolder(dirname(dirname(path)));
    return open(path, "ax+", 0o600);
  }
}

/**
 * Gives `publish` a fresh name beside `path` to write to and move from, and leaves nothing there if it fails. Unlike
 * base/replace-file.ts it never blocks, since many rounds are sealed at once, and a key's folder is synced too.
 */
async function throughDraft(path: string, publish: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await publish(draft);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

function appendingTo(file: FileHandle, path: string, isNew: boolean): OpenFile {
  let nameIsSynced = !isNew;
  return {
    async append(text) {
      // Writing only fills the system's cache, which takes less time than a trip through the thread pool.
      appendFileSync(file.fd, text);
      await Promise.all([file.datasync(), nameIsSynced || syncFolder(dirname(path))]);
      nameIsSynced = true;
    },
    close: () => file.close(),
  };
}

export const localDisk: Disk = {
  read: (path) => unlessMissing(path, readFile(path)),

  // Listing makes tens of thousands of these two calls. In the thread pool they cost several times as much and queue
  // behind other rounds' syncs, so they are synchronous.
  async readPart(path, start, length) {
    await giveWay();
    const buffer = Buffer.allocUnsafe(length);
    const descriptor = openSync(path, "r");
    try {
      return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
    } finally {
      closeSync(descriptor);
    }
  },

  async stat(path) {
    await giveWay();
    try {
      const { size, mtimeMs } = statSync(path);
      return { size, modifiedMs: mtimeMs };
    } catch (error) {
      return unlessMissing(path, Promise.reject(error));
    }
  },

  names: async (folder) => (await unlessMissing(folder, readdir(folder))) ?? [],

  replace: (path, text) =>
    throughDraft(path, async (draft) => {
      await using(createFile(draft), (file) => file.writeFile(text));
      await rename(draft, path);
    }),

  remove: (path) => rm(path, { force: true }).catch((error: unknown) => Promise.reject(explain(error, "write", path))),

  async writeOnce(path, text) {
    try {
      await throughDraft(path, async (draft) => {
        await using(createFile(draft), (file) => file.writeFile(text).then(() => file.sync()));
        await link(draft, path);
        await rm(draft);
      });
    } catch (error) {
      if (hasCode(error, "EEXIST")) return false;
      throw explain(error, "write", path);
    }
    await syncFolder(dirname(path));
    return true;
  },

  async open(path, mode) {
    let file: FileHandle | undefined;
    try {
      file = await (mode === "new" ? createFile(path) : open(path, constants.O_RDWR | constants.O_APPEND));
      if (await takeLock(file)) return appendingTo(file, path, mode === "new");
    } catch (error) {
      await file?.close();
      if (!hasCode(error, "EEXIST")) throw explain(error, "write", path);
    }
    await file?.close();
    return undefined;
  },

  isLocked: (path) => using(open(path, "r"), isLockedByWriter),
};
