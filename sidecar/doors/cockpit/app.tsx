import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { MemoryPage } from "./memory.js";
import { Button } from "./parts/controls.js";
import { Icon } from "./parts/icon.js";
import { Logo } from "./parts/mark.js";
import { RoundPage } from "./round/page.js";
import { RoundsPage } from "./rounds.js";
import { type Route, useRoute } from "./route.js";
import { SettingsPage, useFirstVisit } from "./settings/page.js";
import { SetupPage } from "./setup/page.js";
import { StatsPage } from "./stats.js";

/** The system's choice holds until the operator makes their own. */
function useTheme(): () => void {
  const [theme, setTheme] = useState(localStorage.getItem("theme"));
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme ?? "";
  }, [theme]);
  return () => {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    const next = isDark ? "light" : "dark";
    localStorage.setItem("theme", next);
    setTheme(next);
  };
}

function Page({ parts, fields }: Route): VNode {
  const [page, id, tab, seat] = parts;
  if (page === "settings") return <SettingsPage key={`${parts}?${fields}`} parts={parts} fields={fields} />;
  if (page === "rounds" && id) return <RoundPage key={id} id={id} tab={tab} seat={seat} />;
  if (page === "stats") return <StatsPage />;
  if (page === "new") return <SetupPage key={String(fields)} fields={fields} />;
  return page === "memory" ? <MemoryPage /> : <RoundsPage />;
}

export function App(): VNode {
  const route = useRoute();
  const switchTheme = useTheme();
  useFirstVisit();
  const [page, id, tab] = route.parts;
  useLayoutEffect(() => void scrollTo(0, 0), [page, id]);
  return (
    <>
      <header class="masthead" hidden={tab === "monitor"}>
        <a class="brand" href="#/" aria-label="Round Table">
          <Logo /> <span>Round Table</span>
        </a>
        <nav aria-label="Pages">
          <a href="#/" aria-current={page === undefined}>
            Rounds
          </a>
          <a href="#/stats" aria-current={page === "stats"}>
            Stats
          </a>
          <a href="#/memory" aria-current={page === "memory"}>
            Memory
          </a>
          <a href="#/settings" aria-current={page === "settings"}>
            Settings
          </a>
          <a href="#/new" aria-current={page === "new"}>
            <Icon name="plus" /> New round
          </a>
        </nav>
        <Button kind="link" label="Switch between light and dark" onClick={switchTheme}>
          <Icon name="theme" />
        </Button>
      </header>
      <main>
        <Page {...route} />
      </main>
    </>
  );
}
