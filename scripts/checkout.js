// The roundtable command in a checkout: installs and builds whatever is out of date, then runs.
await import("./ready.js");
await import("../bin/roundtable.js");
