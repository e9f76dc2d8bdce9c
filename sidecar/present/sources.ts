// What the operator is told of a round's sources: before it, what each seat will get, and after it, what was cited.
import { countedWithCommas } from "../../base/text.js";
import type { Prompt } from "../protocol/events.js";
import { hasFirstRules } from "../protocol/setup.js";
import { citationsIn, withCheckedCitations } from "../protocol/sources/citations.js";
import { excerptedIn } from "../protocol/sources/quote.js";
import type { Offer, Source } from "../protocol/sources/source.js";
import { titledSources } from "../protocol/sources/titles.js";
import { turnsOf, type View } from "../protocol/state.js";
import { listed, namesOf } from "./labels.js";
import { plain } from "./markdown.js";
import { type Block, type Report, type Section, section, text } from "./sections.js";

export interface SourceView {
  name: string;
  characters: number;
  chair_only: boolean;
  /** What an answer cites it by. */
  number?: number;
  url?: string;
  picture?: boolean;
}

interface Sent {
  seat: string;
  prompt?: Prompt;
}

/** A round of the first rules numbers no source, and a document review cites paragraphs instead. */
export const citesSources = ({ setup }: View): boolean => !hasFirstRules(setup) && setup.procedure !== "review";

export const sourceViews = (view: View): SourceView[] =>
  titledSources(view).map(({ source: { name, text, url, image }, number }) => ({
    name,
    characters: text.length,
    chair_only: number === undefined,
    number: citesSources(view) ? number : undefined,
    url,
    picture: image && true,
  }));

export function sizeLine({ name, url, picture, characters }: SourceView): string {
  const size = picture ? "a picture, without its location and camera data" : countedWithCommas(characters, "character");
  return `${name}${url ? ` (${url})` : ""}: ${size}`;
}

export function offerLines(offer: Offer | undefined): string[] {
  const { urls = [], search } = offer ?? {};
  return [
    ...(urls.length > 0 ? [`If you agree, ${listed(urls)} will be fetched, for every seat to read.`] : []),
    ...(search
      ? [
          `If you agree, “${search.query}” will be sent to ${search.service}, and the first pages found will be fetched.`,
        ]
      : []),
  ];
}

/** Who, of the seats that are sent these prompts, gets a source whole and who does not. */
function reachOf(view: View, source: Source, sent: readonly Sent[]): { whole: string; lacking: string } {
  const lacks = ({ prompt }: Sent): boolean | undefined =>
    prompt &&
    (source.image ? !prompt.images?.includes(source.image.sha256) : excerptedIn(view, prompt).includes(source));
  const seats = [...new Set(sent.map(({ seat }) => seat))];
  // A seat that once had it whole has drawn its own conclusions from it.
  const whole = seats.filter((seat) => sent.some((each) => each.seat === seat && lacks(each) === false));
  return {
    whole: namesOf(view.setup, whole),
    lacking: namesOf(
      view.setup,
      seats.filter((seat) => !whole.includes(seat)),
    ),
  };
}

/** A person at the table reads the sources on the page, not in a prompt. */
const readersOf = (view: View, number: number | undefined, sent: readonly Sent[]): Sent[] =>
  sent.filter(({ seat }) => (number ? view.setup.seats.some(({ key }) => key === seat) : seat === view.setup.chair));

/** Whether some seat is about to be sent less than the whole of a text. */
export const leavesTextOut = (view: View, upcoming: readonly { prompt: Prompt }[]): boolean =>
  upcoming.some(({ prompt }) => excerptedIn(view, prompt).length > 0);

/** For the preflight: what a reader could not keep, and who will get less than the whole. */
export function sourceWarnings(view: View, upcoming: readonly Sent[]): string[] {
  return titledSources(view).flatMap(({ source, number }) => {
    const lost = source.notices ? [`${source.name}: ${source.notices.join(" ")}`] : [];
    const { whole, lacking } = reachOf(view, source, readersOf(view, number, upcoming));
    if (!lacking) return lost;
    return [
      ...lost,
      source.image
        ? `${whole || "No seat"} will see ${source.name}. ${lacking} cannot see pictures, and will be told only that it is there.`
        : `${source.name} is too long for ${lacking}, who will get the excerpts that bear on the question.`,
    ];
  });
}

function linkTo({ name, url }: Source): string {
  const words = plain(name).replace(/(?<!\\)[[\]]/g, "\\$&");
  return url ? `[${words}](${url.replace(/[()]/g, (sign) => (sign === "(" ? "%28" : "%29"))})` : words;
}

/** Without these, an answer about a page that nobody read would pass for one drawn from it. */
function unreadLines({ setup: { offer, left_out: failed = [] } }: View): string[] {
  const declined = offer?.urls.length ? [`The seats were not given the text of ${listed(offer.urls)}.`] : [];
  return [...failed.map((problem) => `⚠️ ${problem}`), ...declined];
}

function sourcesSections(view: View, answer: string): Section[] {
  const cited = new Set(citationsIn(answer, view.setup.files).flatMap(({ sources }) => sources));
  const links = view.setup.files.flatMap((source, index) =>
    cited.has(index + 1) || (cited.size === 0 && source.url) ? [`${index + 1}. ${linkTo(source)}`] : [],
  );
  const list: Block[] =
    links.length > 0
      ? [{ type: "prose", text: `${cited.size > 0 ? "Sources" : "Fetched, but not cited"}: ${links.join(" · ")}` }]
      : [];
  const sent = turnsOf(view, ({ reply }) => reply !== undefined);
  const reach = (isPublic: boolean): Block[] =>
    titledSources(view)
      .filter(({ number }) => (number !== undefined) === isPublic)
      .flatMap(({ source, number }) => {
        const { whole, lacking } = reachOf(view, source, readersOf(view, number, sent));
        if (!source.image) return lacking ? [text(`${lacking} read only excerpts of ${source.name}.`)] : [];
        return text(`${whole || "No seat"} saw ${source.name}${whole && lacking ? `; ${lacking} could not` : ""}.`);
      });
  return [
    ...section("Sources", [...list, ...reach(true), ...unreadLines(view).flatMap((line) => text(line))], {
      role: "sources",
    }),
    ...section("Sources", reach(false), { role: "sources", label: "private" }),
  ];
}

/** Marks each citation that does not hold, and says beneath the answer what it cites and who read what. */
export function withSources(view: View, report: Report): Report {
  if (!citesSources(view) || titledSources(view).length + unreadLines(view).length === 0) return report;
  const checked = (words: string): string => withCheckedCitations(words, view.setup.files);
  const sections = report.sections.map((each) =>
    each.role === "answer"
      ? {
          ...each,
          blocks: each.blocks.map((block) =>
            block.type === "prose" ? { ...block, text: checked(block.text) } : block,
          ),
        }
      : each,
  );
  const place = sections.findLastIndex(({ folded }) => !folded) + 1;
  return {
    ...report,
    answer: checked(report.answer),
    sections: sections.toSpliced(place, 0, ...sourcesSections(view, report.answer)),
  };
}
