import { render } from "preact";
import type { PageData } from "../types.js";
import { App } from "./app.js";
import { Run } from "./run.js";

const data = JSON.parse(document.getElementById("run")?.textContent ?? "") as PageData;
document.title = `${data.skill} · ${data.runId}`;
render(<App run={new Run(data)} />, document.body.appendChild(document.createElement("div")));
