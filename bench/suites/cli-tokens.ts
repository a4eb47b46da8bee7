import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { atMost, type Row, startOnce } from "../harness/index.js";
import { demo, type Framework } from "./cli/programs.js";

async function tokens(framework: Framework, args: string[], expect: RegExp): Promise<number> {
  const { stdout } = await startOnce(framework, { command: [...demo(framework, 20), ...args], expect });
  return countTokens(stdout);
}

/** What an agent reads to list 20 commands and then learn one of three options, each in its framework's cheapest way. */
export default async function* tokenCost(): AsyncIterable<Row> {
  const listed = /Greet someone.*task19 on the project|task19 on the project.*Greet someone/s;
  const described = /(?=.*minimum\W+1\b)(?=.*maximum\W+10\b)(?=.*default\W+1\b)/s;
  const kit = await tokens("kit", ["schema", "--brief"], listed);
  const kitOne = await tokens("kit", ["greet", "--schema"], described);
  const incur = await tokens("incur", ["--llms"], listed);
  const incurOne = await tokens("incur", ["greet", "--schema"], described);
  yield {
    work: "Tokens (o200k) to list 20 commands, then describe one",
    ours: `${kit} + ${kitOne}`,
    peers: `incur ${incur} + ${incurOne}`,
    target: atMost(kit + kitOne, incur + incurOne - 1, " tokens"),
  };
  yield { work: "The same list as SKILL.md, with how to call it", ours: `${await tokens("kit", ["skill"], listed)}` };
}
