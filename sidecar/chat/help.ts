export const HELP = `### Round Table

Type a question. You see who will get it, and nothing is sent until you say **go**. Each model has a seat, and one is the chair, which alone reads your notes. The seats answer alone and review each other; then one writes the answer, and the others check it. If a seat asks you something or proposes a change, reply in your own words.

| To | Say |
|---|---|
| Start, resume or halt | \`go\`, \`pause\`, \`stop\`, \`close\`, \`status\`, \`wait\` (for a sleeping seat) |
| Skip the confirmation of follow-ups | \`go, and don't ask again\`, \`ask me first\` |
| Fetch what a question offers | \`read the link\`, \`search the web\` (with the chat's web search on) |
| Rule on an item | \`accept 1\`, \`accept all\`, \`reject 2: too costly\`, \`answer 3: …\`, \`defer 1\`; another ruling changes it, and \`undo\` takes it back |
| Tell only the chair | \`answer 3 for the chair only: …\`, \`say for the chair only: …\` |
| Go on from a pause | \`another pass\`, \`check again\`, \`minutes\`, \`retry chair\`, \`budget 2000\` |
| Deal with one seat | \`retry Claude\`, \`go on without Claude\` |
| Share a private text | \`release\`, \`release opening\`, \`release P1: your wording\` |
| Take part | \`take a seat\`, \`say: …\`, \`leave\` |
| Use memory | \`remember: …\`, \`remember minutes\` |
| Erase a round | \`remove this round\` |
| Follow up | another question, \`back\`, \`new topic\`, \`take up ID\`, \`hand off TARGET\` |

| To open | Begin with |
|---|---|
| A question, at a depth | \`quick: …\` (no review), \`full: …\` (reviewed and checked), \`classic: …\` (reviewed) |
| A motion | \`motion: …\` |
| A ballot | \`ballot: …\`, then a list of the options |
| A talk in strict turns | \`parley: …\`, and if you wish a last line \`deliverable: …\` |
| A consultation of one seat | \`mentor: …\` |
| A summons from a rough request | \`prepare: …\` |
| A review of an attached file | \`review\`, or \`review: what to check\`; later \`correct 4: …\` mends a claim |

A first or last line can add \`step mode\`, \`budget $0.50\` or \`chair only: notes.pdf\`.`;
