import shared from "../../../../tooling/vitest.js";

/** The checks that need Chromium, Mermaid and Graphviz. .ci/checks/viewer.sh installs those and runs them. */
export default { test: { ...shared.test, include: ["test/browser/*.check.ts"], fileParallelism: false } };
