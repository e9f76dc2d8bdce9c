/** A record file that is open for appending, and locked against other writers until it is closed or its owner dies. */
export interface OpenFile {
  /** Resolves once the text is synced. If it fails, any prefix of the text may have been written. */
  append(text: string): Promise<void>;
  close(): Promise<void>;
}

export interface FileState {
  size: number;
  modifiedMs: number;
}

/** All the storage that records use. What is missing reads as undefined; folders are made as needed. */
export interface Disk {
  read(path: string): Promise<Buffer | undefined>;
  readPart(path: string, start: number, length: number): Promise<Buffer>;
  stat(path: string): Promise<FileState | undefined>;
  names(folder: string): Promise<string[]>;
  /** Writes a file whole or not at all, replacing any other. It need not survive a power cut. */
  replace(path: string, text: string): Promise<void>;
  /** Writes and syncs a file whole or not at all. False if there is one already, which is left as it is. */
  writeOnce(path: string, text: string): Promise<boolean>;
  /** Does nothing if there is no such file. */
  remove(path: string): Promise<void>;
  /** Undefined if another writer holds the lock, or if a `new` file exists already. */
  open(path: string, mode: "new" | "existing"): Promise<OpenFile | undefined>;
  isLocked(path: string): Promise<boolean>;
}
