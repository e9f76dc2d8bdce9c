/** Whether text sent to this address stays on the machine or on a host that the config trusts. */
export function isLocalAddress(url: string, trustedHosts: readonly string[]): boolean {
  const { hostname, host } = new URL(url);
  if (hostname === "localhost" || hostname === "[::1]" || /^127(\.\d+){3}$/.test(hostname)) return true;
  return trustedHosts.some((trusted) => [hostname, host].includes(trusted.toLowerCase()));
}

/** Ollama forwards a model with a cloud tag off the machine, whatever address it listens on. */
export function hasCloudTag(model: string): boolean {
  return /[:-]\s*cloud$/i.test(model.trim());
}
