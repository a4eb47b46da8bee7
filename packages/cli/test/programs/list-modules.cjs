// Preloaded: at exit, prints the files that the program ran and the modules of Node's that it loaded.
const { Session } = require("node:inspector");

const files = [];
const session = new Session();
session.connect();
session.on("Debugger.scriptParsed", ({ params }) => files.push(params.url));
session.post("Debugger.enable");
process.on("exit", () => {
  session.disconnect();
  require("node:fs").writeSync(2, `\n${JSON.stringify(files)}`);
});
