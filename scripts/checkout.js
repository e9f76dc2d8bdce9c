// The roundtable command in a checkout: installs and builds whatever is out of date, then runs.
await import("./ready.js");
// npm runs a script in the checkout's top folder, but the user's paths start from where they typed the command.
if (["start", "roundtable"].includes(process.env.npm_lifecycle_event) && process.env.INIT_CWD)
  process.chdir(process.env.INIT_CWD);
await import("../bin/roundtable.js");
