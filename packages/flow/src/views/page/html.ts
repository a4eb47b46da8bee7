import { createHash } from "node:crypto";
import { script, style } from "virtual:page-client";
import type { PageData } from "./types.js";

/**
 * A page as one file. All that a run said is in one block of JSON with no `<` in it, and the client sets it only as
 * text. Should either fail, the page's policy still lets nothing run but our script, and nothing be fetched.
 */
export function pageOf(data: PageData): string {
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  const policy = `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>FlowScript run</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="run">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
