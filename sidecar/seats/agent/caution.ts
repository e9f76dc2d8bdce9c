export const AGENT_CAUTION = "an agent: it may have tools and memory of its own, and may pass text on";
