import { z } from "zod";
import { jsonOf } from "../../../base/json.js";
import { oneLine } from "../../../base/text.js";
import type { Reading } from "./reading.js";

interface Said {
  role: string;
  text: string;
  hasFiles: boolean;
}

interface Chat {
  title?: string | null;
  messages: Said[];
  /** Whether it holds replies that were written again or questions that were edited, off the branch last shown. */
  hasBranches: boolean;
}

const words = z.string().nullish();
const files = z.array(z.unknown()).nullish();

/** The messages that lead to the last one shown, first to last. */
function branchOf<Message>(
  all: Record<string, Message>,
  last: string | null | undefined,
  parentOf: (message: Message) => string | null | undefined,
): Message[] {
  const branch = new Set<Message>();
  let message = all[last ?? ""] ?? Object.values(all).at(-1);
  for (; message && !branch.has(message); message = all[parentOf(message) ?? ""]) branch.add(message);
  return [...branch].reverse();
}

const chatGptMessage = z
  .object({
    author: z.object({ role: z.string() }),
    recipient: words,
    content: z.object({ parts: z.array(z.union([z.string(), z.object({ text: words }), z.null()])).nullish() }),
    metadata: z.object({ attachments: files, is_visually_hidden_from_conversation: z.boolean().nullish() }).nullish(),
  })
  .transform(({ author, recipient, content, metadata }): Said => {
    const parts = (content.parts ?? []).map((part) => (typeof part === "string" ? part : part?.text));
    const isShown = (recipient ?? "all") === "all" && !metadata?.is_visually_hidden_from_conversation;
    // Between these private-use signs stand the ids of the web pages that a reply cites.
    const text = isShown ? parts.join("\n").replace(/\ue200[^\ue200\ue201]*\ue201/g, "") : "";
    return { role: author.role, text, hasFiles: parts.includes(undefined) || !!metadata?.attachments?.length };
  });

const chatGpt = z
  .object({
    title: words,
    current_node: words,
    mapping: z.record(z.string(), z.object({ parent: words, message: chatGptMessage.nullish() })),
  })
  .transform(({ title, current_node, mapping }): Chat => {
    const branch = branchOf(mapping, current_node, (node) => node.parent);
    return {
      title,
      messages: branch.flatMap((node) => node.message ?? []),
      hasBranches: branch.length < Object.keys(mapping).length,
    };
  });

const claudeMessage = z
  .object({
    sender: z.string(),
    text: words,
    content: z.array(z.object({ type: z.string(), text: words })).nullish(),
    attachments: z.array(z.object({ file_name: words, extracted_content: words })).nullish(),
    files,
  })
  .transform((message): Said => {
    const blocks = message.content?.flatMap((block) => (block.type === "text" && block.text) || []) ?? [];
    const attached =
      message.attachments?.map((file) => `[Attached: ${file.file_name}]\n${file.extracted_content ?? ""}`) ?? [];
    const text = [...(blocks.length > 0 ? blocks : [message.text]), ...attached].join("\n\n");
    const hasFiles = !!message.files?.length || !!message.content?.some((block) => block.type === "tool_use");
    return { role: message.sender, text, hasFiles };
  });

const claude = z
  .object({ name: words, chat_messages: z.array(claudeMessage) })
  .transform(({ name, chat_messages }): Chat => ({ title: name, messages: chat_messages, hasBranches: false }));

const webUiMessage = z.object({
  role: z.string(),
  parentId: words,
  content: words,
  output: z
    .array(z.object({ type: words, content: z.array(z.object({ text: words })).nullish() }))
    .nullish()
    .catch(null),
  files,
});

const webUiChat = z
  .object({ title: words, history: z.object({ currentId: words, messages: z.record(z.string(), webUiMessage) }) })
  .transform(({ title, history }): Chat => {
    const branch = branchOf(history.messages, history.currentId, (message) => message.parentId);
    const messages = branch.map(({ role, content, output, files }) => {
      const written = output
        ?.flatMap((item) => (item.type === "message" && item.content) || [])
        .map((part) => part.text);
      const text = (content || written?.join("\n") || "").replace(/^<details type="reasoning"[\s\S]*?<\/details>/, "");
      return { role, text, hasFiles: !!files?.length };
    });
    return { title, messages, hasBranches: branch.length < Object.keys(history.messages).length };
  });

const chat = z.union([chatGpt, claude, webUiChat, z.object({ chat: webUiChat }).transform((saved) => saved.chat)]);
const SPEAKERS = new Map(Object.entries({ user: "User", human: "User", assistant: "Assistant" }));

/** The conversations in an export of ChatGPT, Claude or Open WebUI, each under its title. Nothing for other JSON. */
export function readChatExport(json: string): Reading | undefined {
  if (!/"(mapping|chat_messages|history)"\s*:/.test(json)) return undefined;
  const entries = [jsonOf(json)].flat();
  const chats = entries.flatMap((entry) => chat.safeParse(entry).data ?? []);
  const texts = chats.flatMap(({ title, messages }) => {
    // A reply's own headings go beneath the conversation's, so that each passage still names its conversation.
    const turns = messages
      .filter(({ role, text }) => !/^(system|tool)$/i.test(role) && text.trim())
      .map(({ role, text }) => `${SPEAKERS.get(role.trim().toLowerCase()) ?? role}: ${beneath(text.trim())}`);
    return turns.length > 0 ? [`# ${oneLine(title || "Untitled chat")}`, ...turns] : [];
  });
  if (texts.length === 0) return undefined;
  const notices = [
    chats.length < entries.length &&
      `${entries.length - chats.length} of its ${entries.length} conversations could not be read.`,
    chats.some((each) => each.hasBranches) &&
      "Where a message was edited or written again, only the version last shown is read.",
    chats.some((each) => each.messages.some((said) => said.hasFiles)) &&
      "The pictures, files and tool calls in its conversations are not read.",
  ];
  return { text: `${texts.join("\n\n")}\n`, notices: notices.filter((notice) => notice !== false) };
}

const beneath = (text: string): string =>
  text.replace(/^```[\s\S]*?^```|^# /gm, (found) => (found === "# " ? "## " : found));

/** ChatGPT's `chat.html` is an empty page with its conversations in a script. */
export function jsonOfChatPage(html: string): string | undefined {
  const line = /\bjsonData\s*=\s*(\[.*)/.exec(html)?.[1]?.split("</script>")[0];
  return line?.slice(0, line.lastIndexOf("]") + 1);
}
