import { lazy, opt } from "@kit/cli";
import { skill } from "./options.js";
import { renderCheck } from "./render.js";

/** `flowscript check`. */
export const check = lazy(
  {
    summary: "Find every fault of a skill without running a step",
    effect: "read",
    input: { skill, static: opt.flag({ help: "Do not ask called modules, programs and servers for their schemas" }) },
    render: renderCheck,
  },
  () => import("./check.js"),
);
