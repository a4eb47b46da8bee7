import { main, program } from "@kit/cli";
import skill from "../package.json" with { type: "json" };
import { steps } from "./commands/steps.js";

void main(program({ name: "csv-quality", version: skill.version, summary: skill.description, commands: steps }));
