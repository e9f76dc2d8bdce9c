import { homedir } from "node:os";
import { join } from "node:path";
import which from "which";
import { Refusal } from "../../../../base/refusal.js";
import type { SeatEnvironment } from "../../../clerk/ports/seat.js";

type Env = SeatEnvironment["env"];

const PROGRAMS = ["google-chrome-stable", "google-chrome", "microsoft-edge", "chromium", "chromium-browser"];
const MAC_APPLICATIONS = ["Google Chrome", "Microsoft Edge", "Chromium"];
const WINDOWS_FILES = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "Chromium/Application/chrome.exe",
];

/** The program file of the installed Chrome, Edge or Chromium, in that order of preference. */
export function findBrowser(env: Env = process.env): string | undefined {
  return usualPlaces(env)
    .map((place) => locate(place, env))
    .find(Boolean);
}

/** The program for a new window. Refuses if there is none, or no display to show it on. */
export function browserToLaunch(executable: string | undefined, env: Env): string {
  const program = executable ? locate(executable, env) : findBrowser(env);
  if (!program) {
    throw new Refusal(
      "unavailable",
      executable
        ? `${executable} is not a program. Correct the seat's "executable", or remove it to use the installed browser.`
        : 'No Chrome, Edge or Chromium was found. Install one, or give its program file as the seat\'s "executable".',
    );
  }
  if (process.platform === "linux" && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    throw new Refusal(
      "unavailable",
      "There is no display for a browser window. Start Round Table from a desktop, or set DISPLAY.",
    );
  }
  return program;
}

function usualPlaces(env: Env): string[] {
  if (process.platform === "darwin") {
    const folders = ["/Applications", join(homedir(), "Applications")];
    return MAC_APPLICATIONS.flatMap((name) =>
      folders.map((folder) => join(folder, `${name}.app/Contents/MacOS`, name)),
    );
  }
  if (process.platform === "win32") {
    const folders = [env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]];
    return WINDOWS_FILES.flatMap((file) => folders.flatMap((folder) => (folder ? [join(folder, file)] : [])));
  }
  return PROGRAMS;
}

/** Takes a name on the PATH, or a file's path. */
function locate(program: string, env: Env): string | undefined {
  return which.sync(program, { path: env.PATH, nothrow: true }) ?? undefined;
}
