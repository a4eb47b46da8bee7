import { resumeRun, runSkill } from "../dist/index.js";
import { says, startModelServer } from "./model-server.js";
import { flowscript, makeSkill, readText, subSkill } from "./skills.js";

/** Text that would run if a page took it for markup. */
export const markup = `</script><img src=x onerror="document.title='ran'"><!--`;

const steps = `
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const subjects = ["Retry a dropped upload", "Add a dark theme", "Drop Node 18", "Speed up search"];
export const readLog = async () => (await pause(40), subjects.map((subject, at) => ({ id: "c" + (at + 1), subject })));
export async function findIssue({ id }, { attempt }) {
  await pause(25);
  if (id === "c2" && attempt === 1) throw Object.assign(new Error("The tracker answered 503"), { code: "UNAVAILABLE" });
  return { issue: 400 + Number(id[1]) };
}
export async function publish({ version }) {
  await pause(50);
  if (version === "0.0.0") throw Object.assign(new Error("The tag v0.0.0 exists already"), { code: "TAG_EXISTS" });
  return { tag: "v" + version };
}
`;

/** A skill with a for_each, a retry, a model, an approval and a branch. */
export const releaseNotes = () =>
  makeSkill(
    `
inputs: { schema: input.json }
returns: \${publish.output.result}
steps:
  - { id: read_log, type: call, module: scripts/steps.mjs, export: readLog, next: each_commit }
  - id: each_commit
    type: for_each
    over: \${read_log.output.result}
    concurrency: 2
    next: approve
    steps:
      - id: find_issue
        type: call
        module: scripts/steps.mjs
        export: findIssue
        retry: { attempts: 3, backoff_seconds: 0.03 }
        input: { id: "\${item.id}" }
      - id: summarise
        type: llm
        prompt: prompt.md
        tool: { name: submit_note, description: Submit the note }
        input: { subject: "\${item.subject}", issue: "\${find_issue.output.result.issue}" }
        output: { result: { path: "runs/{run_id}/notes/{index}.json", schema: note.json } }
  - id: approve
    type: ask
    approval: true
    question: Publish the notes of \${user.input.version}?
    input: { notes: "\${each_commit.output.result}" }
    branches:
      approved: { when: "\${approve.output.result} == true", next: publish }
      refused: { next: keep_draft }
  - { id: publish, type: call, module: scripts/steps.mjs, export: publish, input: { version: "\${user.input.version}" } }
  - { id: keep_draft, type: terminal, status: failed, reason: The notes stay a draft }`,
    {
      "SKILL.md": "---\nname: release-notes\ndescription: Write release notes from a log.\n---\n",
      "scripts/steps.mjs": steps,
      "prompt.md": "Write one line of release notes.",
      "input.json": { type: "object", required: ["version"], properties: { version: { type: "string" } } },
      "note.json": {
        type: "object",
        required: ["section", "note"],
        properties: { section: { enum: ["Added", "Changed", "Fixed"] }, note: { type: "string" } },
      },
    },
  );

/** Runs `releaseNotes` three times, as `finished`, `failed` and `waiting`. The model's first reply is `chatter`, and is repaired. */
export async function releaseRuns(chatter: string, note = (subject: string) => `${subject}.`) {
  const skill = releaseNotes();
  const server = await startModelServer(async ({ messages }) => {
    const { subject } = JSON.parse(messages[1].content);
    await new Promise((resolve) => setTimeout(resolve, 60));
    if (subject.startsWith("Retry") && messages.length === 2) return says({ content: chatter });
    return { section: subject.startsWith("Add") ? "Added" : "Changed", note: note(subject) };
  });
  try {
    for (const [runId, version] of Object.entries({ failed: "0.0.0", finished: "2.4.0", waiting: "2.5.0" })) {
      await runSkill(skill, { runId, input: { version }, endpoint: server.url, model: "local-8b", language: "en" });
      if (runId !== "waiting") await resumeRun(skill, { runId, answer: true, endpoint: server.url });
    }
  } finally {
    await server.close();
  }
  return skill;
}

/** A skill with lanes, a sub-skill that is used twice, a loop and a caught failure. */
export const nested = () =>
  makeSkill(
    `
steps:
  - id: both
    type: parallel
    next: again
    lanes:
      left: [{ id: one, type: flow, skill: part }]
      right: [{ id: two, type: flow, skill: part }, { id: after, type: call, module: scripts/fns.mjs, export: echo }]
  - id: again
    type: call
    module: scripts/fns.mjs
    export: value
    max_visits: 5
    input: { value: "\${visit}" }
    branches:
      more: { when: "\${again.output.result} < 3", next: again }
      enough: { next: risky }
  - { id: risky, type: call, module: scripts/fns.mjs, export: fail, on_error: mend }
  - { id: mend, type: call, module: scripts/fns.mjs, export: echo }`,
    subSkill(
      "part",
      "steps:\n  - { id: inner, type: call, module: scripts/fns.mjs, export: value, input: { value: 7 } }",
    ),
  );

/** A skill that calls `fail` for each of the input's `items`, which fails for `true`. */
export const manyItems = () =>
  makeSkill(`
steps:
  - id: each
    type: for_each
    over: \${user.input.items}
    concurrency: 64
    on_item_error: collect
    steps: [{ id: work, type: call, module: scripts/fns.mjs, export: fail, idempotent: true, input: { when: "\${item}" } }]`);

/** A skill whose names and paths are what one notation or another would take for its own. */
export const awkwardFile = 'scripts/a"b <i>c&amp; `d` *e* __f__ $$x$$ fa:fa-car |g| %%{h}%% #35; direction LR [j].mjs';
export const awkwardBranch = '1. <b>"yes"</b> \\N & --> x';
export const awkward = () =>
  makeSkill(
    `
steps:
  - id: subgraph
    type: script
    command: { executable: node, args: [${JSON.stringify(awkwardFile)}] }
    branches:
      ${JSON.stringify(awkwardBranch)}: { when: "\${visit} == 1", next: digraph }
    next: 检查-1
  - { id: digraph, type: call, module: scripts/fns.mjs, export: echo, next: 检查-1 }
  - { id: 检查-1, type: call, module: scripts/fns.mjs, export: echo, next: _x_ }
  - { id: _x_, type: terminal, status: success }`,
    { [awkwardFile]: "" },
  );

/** Has `flowscript view` write a run's page, and gives its path, its text and the data in it. */
export async function view(skill: string, ...args: string[]) {
  const { stdout, stderr } = await flowscript(["view", "--skill", skill, ...args], { cwd: `${skill}/..` });
  if (!stdout) throw new Error(stderr);
  const { path } = JSON.parse(stdout);
  const html = readText(path);
  const data = JSON.parse(/id="run">(.*?)<\/script>/s.exec(html)[1]);
  const visit = (id: string) => data.visits.find((one) => one.id === id);
  return { path, html, data, visit, value: (id: number) => JSON.parse(data.texts[id]) };
}
