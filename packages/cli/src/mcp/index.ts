export { type DaemonOptions, serveDaemon } from "../daemon/serve.js";
export { type DaemonSettings, daemonTransport } from "../daemon/transport.js";
export { optionsFromSchema } from "../describe/options-from-schema.js";
export {
  type FoundServer,
  findServer,
  type HttpEntry,
  type ServerEntry,
  type ServerSearch,
  type StdioEntry,
} from "./client/config.js";
export type { ConnectOptions, SdkServer, ToolSource } from "./client/open.js";
export type { CallOptions, ServerInfo, Tool } from "./protocol.js";
export { type HttpAddress, type ServeContext, type ServeSettings, serveMcp, serveOptions } from "./server/serve.js";
export { type Connection, connect, type ListedTool } from "./tools/connection.js";
export { type MountOptions, mountTools } from "./tools/mount.js";
export { strictTools } from "./tools/strict.js";
export { createTransport, localTransport, mcpTransport, type ToolTransport } from "./tools/transports.js";
