#!/usr/bin/env node
import "../dist/node/kit.js";
