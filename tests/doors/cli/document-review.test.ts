import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { reviewAcrossKill } from "../../support/killed-review.js";

test("a book longer than its smallest seat is reviewed to the end across a kill -9", async () => {
  const folder = mkdtempSync(join(tmpdir(), "book-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const chapters = [12, 2, 14].map((length, chapter) =>
    Array.from(
      { length },
      (_, day) =>
        `On day ${day} of voyage ${chapter} the wind held. ${"We hauled the nets and salted the catch. ".repeat(16)}`,
    ),
  );
  const text = chapters.flatMap((paragraphs, index) => [`Chapter ${index + 1}`, ...paragraphs]).join("\r\n\r\n");
  const path = join(folder, "Voyages.TXT");
  writeFileSync(path, `\ufeff${text}`, "utf16le");

  const { result } = await reviewAcrossKill(path, chapters.flat(), 3);

  expect(result).toMatchObject({ status: "ended", outcome: "DEFERRED" });
  expect(result.minutes).toContain("read Voyages.TXT to its end: 3 chapters.");
  expect(result.minutes).toContain("5 findings: 5 disputed.");
  expect(result.minutes.match(/\| ¶1–28 \|/g)).toHaveLength(4);
});
