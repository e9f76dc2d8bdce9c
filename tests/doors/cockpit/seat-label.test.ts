import { expect, it } from "vitest";
import { stateOf } from "../../../sidecar/doors/cockpit/table/seat-label.js";
import { saying, World } from "../../support/world.js";

it("shows how a seat stood in an old round, though its quota has run out since", async () => {
  const world = new World();
  const { id: old } = await world.convene();
  const wakesAt = world.clock.now() + 3_600_000;
  world.script = saying({ bo: { opening: { ok: false, cause: "quota", message: "Used up.", wakesAt } } });
  await world.convene();
  const wordFor = (view) =>
    stateOf(
      view,
      view.seats.find(({ key }) => key === "bo"),
    ).word;
  expect(wordFor(await world.convene({ go: false }))).toBe("Sleeping");
  world.id = old;
  expect(wordFor(await world.settle())).toBe("SUPPORT A");
});
