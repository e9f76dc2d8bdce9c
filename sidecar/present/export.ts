import { pageOf } from "./page.js";
import { fitToPublish } from "./publish.js";
import { transcriptOf } from "./transcript.js";
import type { RoundView } from "./view.js";

export const EXPORT_FORMATS = ["md", "html"] as const;
type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** A round as one file. From a public view it is fit to publish: no secret, path, local address or user name. */
export function exportRound(view: RoundView, { format }: { format: ExportFormat }): string {
  const shown = view.audience === "public" ? fitToPublish(view) : view;
  return format === "html" ? pageOf(shown) : transcriptOf(shown);
}
