// One question and four ways in which its round can come out, scripted, for tests that look at a result.
import { GIVEN } from "../../support/given-rounds.js";

const { question, openings, reviews } = GIVEN.mortgage!;
export const MORTGAGE = question;

const synthesis = `${openings.claude!.replace("201,758", "181,758")}

CLAIMS TO CHECK
1. The 15-year loan costs $181,758 in interest.
2. Lenders usually price 15-year loans 0.5 to 0.75 points lower.
3. With tax and insurance, the 15-year loan is probably over the limit.`;

const usual = {
  chair: {
    opening: "Take 30 years: with your $500 of tax and insurance, 15 years is over your limit.",
    review: "SUPPORT B",
    minutes: "SAME",
  },
  gpt: {
    opening: openings.gpt,
    review: reviews.gpt,
    check: '1 AGREE "180 × $2,787.54 − $320,000 = **$181,758**"\n2 AGREE\n3 AGREE',
  },
  claude: { opening: openings.claude, review: reviews.claude, synthesis },
  deepseek: {
    opening: openings.deepseek,
    review: reviews.deepseek,
    check:
      '1 AGREE "Paid: 501,758. Interest: 181,758."\n2 UNSURE\n3 AGREE "With taxes and insurance it probably is not"',
  },
};

export const RESULTS: Record<string, { lines: Record<keyof typeof usual, object>; reads: RegExp }> = {
  undisputed: {
    lines: usual,
    reads: /Take the 15-year loan.*Written by Claude, checked by 2 of 2\.\s+Corrected along the way/s,
  },
  disputed: {
    lines: {
      ...usual,
      chair: {
        ...usual.chair,
        minutes: "DIFFERENT: Your tax and insurance are $500 a month, so take 30 years and prepay.",
      },
      deepseek: {
        ...usual.deepseek,
        check: "1 AGREE\n2 DISAGREE: You were quoted 6.5% for both, so do not count on a lower rate.\n3 AGREE",
      },
    },
    reads:
      /take 30 years and prepay.*Take the 15-year loan.*DeepSeek disputes one point.*do not count on a lower rate/s,
  },
  paused: {
    lines: {
      ...usual,
      gpt: { ...usual.gpt, review: reviews.gpt!.replace("A, B, C", "B") },
      deepseek: {
        ...usual.deepseek,
        review: "REQUEST FOR CLARIFICATION\nDoes your $3,000 include property tax and insurance?",
      },
    },
    reads: /Take the 15-year loan.*Written by Claude, checked by 2 of 2/s,
  },
  thinned: {
    lines: { ...usual, deepseek: { opening: { status: 401 } } },
    reads: /DeepSeek is missing.*Take the 15-year loan.*checked by 1 of 2/s,
  },
};
