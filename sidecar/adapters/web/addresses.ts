import type { LookupAddress } from "node:dns";
import ipaddr from "ipaddr.js";
import { Refusal } from "../../../base/refusal.js";

/** Every address of a name. */
export type Lookup = (name: string) => Promise<LookupAddress[]>;

/** An IPv4 address inside an IPv6 one counts as itself. Of IPv6, only 2000::/3 is given out for the internet. */
function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(ipaddr.parseCIDR("2000::/3")));
}

/**
 * The addresses at which a page may be fetched. The connection must go to one of these, since a name that is looked up
 * again may answer differently. An entry of `allowHosts` is a host, or a host and its port.
 */
export async function addressesOf(url: URL, allowHosts: readonly string[], lookup: Lookup): Promise<LookupAddress[]> {
  if (url.protocol !== "http:" && url.protocol !== "https:") {
    throw new Refusal("invalid", "Only addresses that begin with http:// or https:// are read.");
  }
  if (url.username || url.password) throw new Refusal("invalid", "It holds a name or password. Give it without them.");
  const name = url.hostname.replace(/^\[|\]$/g, "");
  const addresses = ipaddr.isValid(name) ? [{ address: name, family: name.includes(":") ? 6 : 4 }] : await lookup(name);
  const withPort = `${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`;
  const isAllowed = allowHosts.some((allowed) => [url.hostname, withPort].includes(allowed.toLowerCase()));
  if (isAllowed || addresses.every(({ address }) => isPublicAddress(address))) return addresses;
  const mend = `To read it, list "${withPort}" under web.allow_hosts in roundtable.yaml`;
  throw new Refusal("forbidden", `${url.host} is not a public address. ${mend}.`);
}
