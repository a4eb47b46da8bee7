#!/usr/bin/env node
import { main } from "@kit/cli";
import { solver } from "../dist/solver.js";

// The solver is a program of one command, so the sweep is a program of its own that is started by its name.
const [word, ...rest] = process.argv.slice(2);
if (word === "sweep") await main((await import("../dist/sweep.js")).sweep, rest);
else await main(solver);
