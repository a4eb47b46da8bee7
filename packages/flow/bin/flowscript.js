#!/usr/bin/env node
import "../dist/flowscript.js";
