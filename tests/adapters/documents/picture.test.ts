import sharp from "sharp";
import { expect, test } from "vitest";
import { readAttachment } from "../../../sidecar/adapters/documents/read.js";

const blank = (width: number, height: number) => sharp({ create: { width, height, channels: 3, background: "red" } });

test.each(["jpeg", "png", "webp"] as const)(
  "a %s loses its location and camera data, and stays upright",
  async (format) => {
    const exif = { IFD0: { Make: "Kestrelcam" }, IFD3: { GPSLatitudeRef: "N", GPSLatitude: "51/1 30/1 0/1" } };
    const photo = await blank(2000, 100)
      .withMetadata({ orientation: 6 })
      .withExifMerge(exif)
      .toFormat(format)
      .toBuffer();
    expect(photo.includes("Kestrelcam")).toBe(true);
    const { image } = await readAttachment("photo", photo);
    const sent = Buffer.from(image!.data, "base64");
    const facts = await sharp(sent).metadata();
    expect(sent.includes("Kestrelcam")).toBe(false);
    expect([facts.exif, facts.xmp, facts.width, facts.height]).toEqual([undefined, undefined, 78, 1568]);
    expect(image!.media_type).toBe(`image/${facts.format}`);
  },
);

test("a picture that is cut short is refused by name", async () => {
  const cut = (await blank(50, 50).png().toBuffer()).subarray(0, 30);
  await expect(readAttachment("shed.png", cut)).rejects.toThrow(/Cannot read shed.png. It is damaged/);
});
