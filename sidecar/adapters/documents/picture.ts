import sharp from "sharp";
import { Refusal } from "../../../base/refusal.js";

/** The longest side that any provider looks at. A larger picture only costs more, or is refused. */
const LONGEST_SIDE = 1568;
const LARGEST_PNG_BYTES = 1024 * 1024;

export interface Picture {
  media_type: "image/png" | "image/jpeg";
  /** In base64. */
  data: string;
}

/** The pixels alone, upright and no larger than a model takes. Location, camera data and comments are not copied. */
export async function cleanPicture(bytes: Buffer): Promise<{ image: Picture; notices: string[] }> {
  const { format, compression, pages = 1 } = await sharp(bytes).metadata();
  if (compression === "hevc") throw new Refusal("invalid", "It is a HEIC picture. Save it as JPEG or PNG.");
  const pixels = sharp(bytes)
    .autoOrient()
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: true });
  // JPEG blurs the small print of a screenshot.
  const png = format === "jpeg" ? undefined : await pixels.clone().png().toBuffer();
  const isPng = png !== undefined && png.length <= LARGEST_PNG_BYTES;
  const encoded = isPng ? png : await pixels.flatten({ background: "white" }).jpeg({ quality: 88 }).toBuffer();
  return {
    image: { media_type: isPng ? "image/png" : "image/jpeg", data: encoded.toString("base64") },
    notices: pages > 1 ? [`Only the first of its ${pages} frames or pages is sent.`] : [],
  };
}
