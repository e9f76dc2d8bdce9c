/** An embedding of length one, so that a dot product is a cosine. */
export type Vector = Float32Array;

export function cosine(left: Vector, right: Vector): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += (left[index] ?? 0) * (right[index] ?? 0);
  return sum;
}

/** The direction of the parts' sum. */
export function blend(parts: readonly ArrayLike<number>[]): Vector {
  const sum = new Float32Array(parts[0]?.length ?? 0);
  for (const part of parts) {
    for (let index = 0; index < sum.length; index++) sum[index] = (sum[index] ?? 0) + (part[index] ?? 0);
  }
  const length = Math.sqrt(cosine(sum, sum)) || 1;
  return sum.map((value) => value / length);
}

export const toBytes = (vector: Vector): Buffer => Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);

/** Copies, since the database's bytes need not be aligned. */
export const fromBytes = (bytes: Uint8Array | ArrayBuffer): Vector =>
  new Float32Array(bytes instanceof Uint8Array ? new Uint8Array(bytes).buffer : bytes);
