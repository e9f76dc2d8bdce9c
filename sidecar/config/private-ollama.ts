import { z } from "zod";

const LOOPBACK = /^http:\/\/127\.0\.0\.1:[1-9]\d{3,4}\/?$/;
const MESSAGE = 'must be an address on this machine, like "http://127.0.0.1:11435"';

export const stackSettings = {
  /** Where Round Table runs an Ollama of its own, for as long as a command needs it. */
  private_ollama: z
    .string(MESSAGE)
    .regex(LOOPBACK, { error: MESSAGE, abort: true })
    .refine(URL.canParse, MESSAGE)
    .optional(),
};
