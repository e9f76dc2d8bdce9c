#!/usr/bin/env node
import "../dist/sidecar/doors/cli/main.js";
