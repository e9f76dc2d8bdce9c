declare module "encoding" {
  export function convert(bytes: Uint8Array, to: string, from: string | null): Uint8Array;
}
