import { toJson } from "@kit/contract";
import type { Env } from "../define/context.js";
import { kitHome } from "../json-schema/cache.js";
import type { FoundServer } from "../mcp/client/config.js";
import { nodeModule } from "../node-module.js";

/**
 * The directory of a configured server's daemon. Its parent stands for the project and the name, and it for the entry
 * as resolved, so neither another project nor an edited entry reaches this daemon.
 */
export function daemonHome({ name, directory, ...entry }: FoundServer, env: Env): string {
  const hash = (value: unknown) =>
    nodeModule("node:crypto").createHash("sha256").update(toJson(value)).digest("hex").slice(0, 32);
  return nodeModule("node:path").join(kitHome(env), "daemons", hash([directory, name]), hash(entry));
}
