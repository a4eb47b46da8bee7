import { main, opt, program } from "@kit/cli";

const input = {
  name: opt.string({ required: true }),
  times: opt.integer({ default: 1, min: 1 }),
  data: opt.schema({ type: "object" }),
};

void main(program({ name: "hello", version: "1.0.0", summary: "Greet", input, run: (given) => given }));
