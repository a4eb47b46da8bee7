import type { HandlerOf } from "@kit/cli";
import type { later } from "./inference.js";

export const run: HandlerOf<typeof later> = ({ n }) => n satisfies number;
