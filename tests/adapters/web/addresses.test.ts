import { expect, test } from "vitest";
import { addressesOf } from "../../../sidecar/adapters/web/addresses.js";

/** Nothing here opens a connection: the look-up is made up, and the function only judges. */
const judge = (url: string, found: string[] = [], allowed: string[] = []) =>
  addressesOf(new URL(url), allowed, async () =>
    found.map((address) => ({ address, family: address.includes(":") ? 6 : 4 })),
  );

test.each(
  `127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1
  [::1] [::] [fe80::1] [fd00::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::]`.split(/\s+/),
)("%s is not public", (host) => expect(judge(`http://${host}/`)).rejects.toMatchObject({ code: "forbidden" }));

test("a name is refused if any of its addresses is not public", async () => {
  await expect(judge("https://garden.test/", ["1.2.3.4", "2600::1"])).resolves.toHaveLength(2);
  await expect(judge("https://garden.test/", ["1.2.3.4", "10.0.0.1"])).rejects.toThrow('list "garden.test:443" under');
});

test("allow_hosts admits the host, or the host and port, that it names and no other", async () => {
  const at = (url: string, allowed: string) => judge(url, ["10.0.0.1"], [allowed]).then(Boolean, () => false);
  expect(await at("http://wiki.test:81/", "Wiki.test")).toBe(true);
  expect(await at("http://wiki.test/", "wiki.test:80")).toBe(true);
  expect(await at("http://wiki.test:81/", "wiki.test:80")).toBe(false);
  expect(await at("http://a.wiki.test/", "wiki.test")).toBe(false);
});

test.each(["file:///notes.txt", "ftp://garden.test/", "https://ada:pw@garden.test/"])("%s is refused", (url) =>
  expect(judge(url, ["1.2.3.4"])).rejects.toMatchObject({ code: "invalid" }),
);
