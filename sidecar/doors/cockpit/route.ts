import { useEffect, useState } from "preact/hooks";

export interface Route {
  parts: string[];
  fields: URLSearchParams;
}

function current(): Route {
  const [path = "", fields] = location.hash.slice(1).split("?");
  return { parts: path.split("/").filter(Boolean), fields: new URLSearchParams(fields) };
}

/** The address holds the page, the tab and the seat, so a reload comes back to the same view. */
export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const update = (): void => setRoute(current());
    addEventListener("hashchange", update);
    return () => removeEventListener("hashchange", update);
  }, []);
  return route;
}

export const roundPage = (id: string, ...rest: string[]): string => ["#/rounds", id, ...rest].join("/");

export const goTo = (page: string): void => location.assign(page);
