import type { VNode } from "preact";

const PATHS = {
  go: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  stop: "M6.5 6.5h11v11h-11z",
  close: "M6 6l12 12M18 6L6 18",
  local: "M4 11l8-7 8 7M6.5 9.5V20h11V9.5",
  outside: "M8 16L19 5M11 5h8v8M16 20H4V8",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  window: "M3 5h18v14H3zM3 9.5h18",
  check: "M5 12.5l4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  theme: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 3v18M12 8l5-3M12 13l8-5M12 18l9-5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
