#!/usr/bin/env node
import { main } from "@kit/cli";
import { solver } from "../dist/solver.js";

await main(solver);
