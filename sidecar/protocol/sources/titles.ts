import type { Prompt } from "../events.js";
import type { Participant } from "../setup.js";
import type { View } from "../state.js";
import type { Picture, Source } from "./source.js";

/** About what a provider counts for one picture of the largest size that is sent. */
const PICTURE_TOKENS = 1600;

export interface Titled {
  source: Source;
  /** What a prompt calls it. */
  title: string;
  /** A source for the chair only has none, since nobody else could look it up. */
  number?: number;
}

/** The public sources, then any that this view may read besides. */
export function titledSources(view: View): Titled[] {
  const named = ({ name, url }: Source): string => JSON.stringify(name) + (url ? ` (${url})` : "");
  const confided = view.audience === "operator" ? view.chairFiles : [];
  return [
    ...view.setup.files.map((source, index) => ({
      source,
      number: index + 1,
      title: `Source [${index + 1}], ${named(source)}`,
    })),
    ...confided.map((source) => ({ source, title: `Private file ${named(source)}` })),
  ];
}

const picturesFor = (view: View, seat: Participant): Titled[] =>
  seat.vision ? titledSources(view).filter(({ source }) => source.image) : [];

export const pictureTokens = (view: View, seat: Participant): number =>
  Math.min(picturesFor(view, seat).length * PICTURE_TOKENS, Math.floor(seat.context_tokens / 4));

/** The hashes of the pictures that a prompt's first message speaks of, if its seat can see. */
export const picturesIn = (view: View, seat: Participant, message: string): string[] =>
  picturesFor(view, seat).flatMap(({ title, source }) => (message.includes(title) && source.image?.sha256) || []);

/** The pictures that a prompt names. */
export function picturesOf(view: View, { images = [] }: Prompt): Picture[] {
  return images.map((hash) => {
    const image = titledSources(view).find(({ source }) => source.image?.sha256 === hash)?.source.image;
    if (!image) throw new Error(`A prompt names a picture, ${hash}, that its round does not hold.`);
    return { media_type: image.media_type, data: image.data };
  });
}
