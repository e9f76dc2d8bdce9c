// Thanks in the person's own words.
import { anyOf, holds, simplified, THANKED } from "./phrases.js";

const LONGEST_THANKS = 160;
const THANKS_AS_A_TOPIC = anyOf(
  "thanks to|(?:merci|gracias) [aà]|thank you (?:note|card|letter|message|e-?mail|gift|speech)s?|(?:say|saying|to|of) thanks?",
);
const WANTS_MORE = anyOf(
  "but|however|though|please|pls|also|another|instead|(?:can|could|would|will) you|(?:what|how) about|wonder(?:ing)?",
  "(?:i|we)(?: still| now)? (?:need|want|meant)|(?:i|we)(?:'d| would) like|wrong|(?:did|does|do|is|wo|ca)n'?t",
  "aber|bitte|kannst|können|brauche|möchte|mais|s'il|peux|pouvez|voudrais|besoin|pero|por favor|puedes?|necesito|quiero",
);
const ORDERS = [
  "what(?! a )|why|how|which|who|where|when|is|are|does|do|should|can|could|now|next",
  "explain|write|tell|show|give|list|compare|make|help|add|remove|change|translate|summari[sz]e|shorten|rewrite|try|use",
  "draft|find|suggest|check|fix|put|keep|turn|send|describe|recommend|calculate|let'?s",
  "wie|was|warum|welche[rs]?|jetzt|schreibe?|erkläre?|mache?|zeige?|gib|übersetze?",
  "comment|pourquoi|quel(?:le)?s?|maintenant|écris|explique|fais|donne|traduis",
  "c[oó]mo|por qué|cuál|ahora|escribe|explica|haz|dame|traduce",
];
const BEGINS_A_REQUEST = anyOf(`(?:^|[,.;:!–—-]) ?(?:(?:and|so|then|just|und|et|y) )?(?:${ORDERS.join("|")})`);

/** A short message that gives thanks, and holds no question and no request. */
export function onlyThanks(message: string): boolean {
  if (message.length > LONGEST_THANKS || /[?？¿]|https?:/.test(message)) return false;
  const words = simplified(message.replaceAll("\n", ". "));
  if (!holds(words, THANKED) || holds(words, THANKS_AS_A_TOPIC) || holds(words, WANTS_MORE)) return false;
  return !holds(words.replace(THANKED, ","), BEGINS_A_REQUEST);
}
