import { z } from "zod";
import { LIMITS } from "../../../base/limits.js";
import { Refusal } from "../../../base/refusal.js";
import { readUpload } from "../../adapters/documents/read.js";
import type { Message } from "../../chat/message.js";

const partSchema = z.object({
  type: z.string(),
  text: z.string().nullish(),
  file: z.object({ filename: z.string().nullish(), file_data: z.string().nullish() }).nullish(),
  image_url: z.object({ url: z.string() }).nullish(),
});

const entrySchema = z.object({ role: z.string(), content: z.union([z.string(), z.array(partSchema)]).nullish() });

/** Sampling settings and tools mean nothing to a table and are dropped. What a caller would rely on is refused. */
export const completionSchema = z.object({
  model: z.string("must be the key of a table, as /v1/models lists them"),
  messages: z.array(entrySchema, "must be a list of messages"),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.literal(1, "must be 1: a table gives one answer").nullish(),
  response_format: z.object({ type: z.literal("text", 'must be "text": a table answers in Markdown') }).nullish(),
});

export type Entry = z.infer<typeof entrySchema>;

export const partsOf = ({ content }: Entry): z.infer<typeof partSchema>[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

export const wordsOf = (entry: Entry): string =>
  partsOf(entry)
    .flatMap(({ type, text }) => (type === "text" && text) || [])
    .join("\n");

/** What the user's last message says and carries. */
export async function contentOf(entry: Entry): Promise<Pick<Message, "text" | "files">> {
  const text = wordsOf(entry);
  if (!text.trim()) throw new Refusal("invalid", "The last message has no words. Put the question in it.");
  if (Buffer.byteLength(text) > LIMITS.agendaBytes) {
    throw new Refusal("too_large", "The message is over the limit of 1 MB. Attach long text as a file.");
  }
  const files = [];
  for (const { file, image_url: picture } of partsOf(entry).filter((part) => part.type !== "text")) {
    const data = file?.file_data ?? (picture?.url.startsWith("data:image/") ? picture.url : undefined);
    if (!data) {
      throw new Refusal(
        "invalid",
        'A table reads only parts of type "text", "file" with file_data, and "image_url" with a data: address. Leave the others out.',
      );
    }
    const bytes = Buffer.from(data.replace(/^data:[^,]*,/, ""), "base64");
    files.push(await readUpload(file?.filename ?? (picture ? `picture ${files.length + 1}` : "attachment.txt"), bytes));
  }
  return { text, files };
}
