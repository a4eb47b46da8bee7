import { toJson } from "@kit/contract";
import type { Env } from "../define/context.js";
import { kitHome } from "../json-schema/cache.js";
import type { FoundServer } from "../mcp/client/config.js";
import { nodeModule } from "../node-module.js";

const { join } = nodeModule("node:path");

/**
 * The directory of a configured server's daemon. It is named by a hash of the project and of the entry as resolved, so
 * neither another project nor an edited entry reaches this daemon.
 */
export function daemonHome(server: FoundServer, env: Env): string {
  const hash = nodeModule("node:crypto").createHash("sha256").update(toJson(server)).digest("hex");
  return join(familyOf(server, env), hash.slice(0, 32));
}

/** The directories in which a daemon for this project and name has left its record, whatever its entry was. */
export function claimedHomes(server: FoundServer, env: Env): string[] {
  const { existsSync, readdirSync } = nodeModule("node:fs");
  const family = familyOf(server, env);
  const homes = existsSync(family) ? readdirSync(family).map((name) => join(family, name)) : [];
  return homes.filter((home) => existsSync(join(home, "daemon.json")));
}

/** This hash (FNV-1a) only sorts daemons into folders. It spares a call with no daemon the loading of `node:crypto`. */
function familyOf({ directory, name }: FoundServer, env: Env): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(toJson([directory, name])))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return join(kitHome(env), "daemons", hash.toString(16));
}
