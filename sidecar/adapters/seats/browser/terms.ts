/** Shown once by each command that sets a browser seat up. */
export const BROWSER_TERMS_NOTICE =
  "A browser seat operates a chat site for you. OpenAI's, Anthropic's and Google's terms restrict automated use " +
  "of their sites, and they can suspend an account for it. API seats carry no such risk: `kind: openai` serves " +
  "for ChatGPT and Gemini, and `kind: anthropic` for Claude.";
