import type { Page } from "playwright-core";

export interface Bounds {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Chromium will not make a window narrower. */
const LEAST_WIDTH = 500;

/** Side by side, in further rows once the windows would be too narrow. */
export function tileBounds(screen: Bounds, count: number, index: number): Bounds {
  const rows = Math.ceil(count / Math.max(1, Math.floor(screen.width / LEAST_WIDTH)));
  const columns = Math.ceil(count / rows);
  const width = Math.floor(screen.width / columns);
  const height = Math.floor(screen.height / rows);
  return {
    left: screen.left + (index % columns) * width,
    top: screen.top + Math.floor(index / columns) * height,
    width,
    height,
  };
}

/**
 * Shares the newest window's screen among them all. Only that one is sure to answer: it is still blank, while the
 * others may be between two pages. A window that cannot be placed still works where it is.
 */
export async function tile(pages: readonly Page[], newest: Page): Promise<void> {
  const screen = await newest.evaluate(usableScreen);
  await Promise.allSettled(pages.map((page, index) => place(page, tileBounds(screen, pages.length, index))));
}

function usableScreen(): Bounds {
  const { availLeft, availTop, availWidth, availHeight } = window.screen as Screen & {
    availLeft: number;
    availTop: number;
  };
  return { left: availLeft, top: availTop, width: availWidth, height: availHeight };
}

async function place(page: Page, bounds: Bounds): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const { windowId } = await session.send("Browser.getWindowForTarget");
  // A maximised or minimised window takes no geometry.
  await session.send("Browser.setWindowBounds", { windowId, bounds: { windowState: "normal" } });
  await session.send("Browser.setWindowBounds", { windowId, bounds });
  await session.detach();
}
