import { expect, test } from "vitest";
import { awkward, nested } from "./shown-runs.js";
import { call, flowscript, makeSkill, subSkill } from "./skills.js";

// test/browser/notations.check.ts gives the same skills to the real Mermaid and Graphviz.

const graph = async (skill: string, ...args: string[]) =>
  (await flowscript(["graph", "--skill", skill, ...args])).stdout;

const small = () =>
  makeSkill(`
steps:
  - id: each
    type: for_each
    over: \${user.input.files}
    steps: [${call("copy", "echo")}]
    on_error: sorry
  - { id: sorry, type: terminal, status: fallback }`);

test("Mermaid is the default, and a container is a subgraph", async () => {
  expect(await graph(small())).toMatchInlineSnapshot(`
    "flowchart TD
      n0(("start"))
      subgraph n1["each · for_each: #36;#123;user.input.files#125;"]
        direction TB
        n4(("start"))
        n5["copy<br>call: echo()"]
        n6((("end")))
        n4 --> n5
        n5 --> n6
      end
      n3(["sorry<br>terminal: fallback"])
      n2((("end")))
      n0 --> n1
      n1 --> n2
      n1 -.->|"on error"| n3
    "
  `);
});

test("in DOT a container leads into a cluster", async () => {
  expect(await graph(small(), "--format", "dot")).toMatchInlineSnapshot(`
    "digraph "skill" {
      graph [fontname="Helvetica", fontsize=10, labeljust=l, style=rounded, color=gray60];
      node [fontname="Helvetica", fontsize=11, shape=box];
      edge [fontname="Helvetica", fontsize=10];
      n0 [label="start", shape=circle, fontsize=9, margin=0];
      n1 [label="each\\nfor_each: \${user.input.files}", shape=box3d];
      subgraph cluster_n4 {
        label="each";
        n5 [label="start", shape=circle, fontsize=9, margin=0];
        n6 [label="copy\\ncall: echo()"];
        n7 [label="end", shape=doublecircle, fontsize=9, margin=0];
        n5 -> n6;
        n6 -> n7;
      }
      n1 -> n5 [style=dotted];
      n3 [label="sorry\\nterminal: fallback", style="rounded,bold"];
      n2 [label="end", shape=doublecircle, fontsize=9, margin=0];
      n0 -> n1;
      n1 -> n2;
      n1 -> n3 [label="on error", style=dashed];
    }
    "
  `);
});

test.each(["mermaid", "dot"])("%s has each lane, each use of a sub-skill, and a loop's limit", async (format) => {
  const text = await graph(nested(), "--format", format);
  expect(
    text
      .match(/"(left|right|inner|more|enough|on error)\b/g)
      ?.sort()
      .join(""),
  ).toBe('"enough"inner"inner"left"more"on error"right');
  expect(text).toContain("at most 5 visits");
});

test("a skill's own text is escaped for each notation", async () => {
  const skill = awkward();
  const labels = [...(await graph(skill)).matchAll(/"(.*)"/g)].map(([, label]) => label.replaceAll("<br>", " "));
  expect(labels.filter((label) => /["<>`*$|%&\\]|fa:|direction LR/.test(label))).toEqual([]);
  expect(await graph(skill, "--format", "dot")).toContain('label="1. <b>\\"yes\\"</b> \\\\N &amp; --> x"');
});

test("sub-skills that double at each level are not all drawn", async () => {
  const twice = "steps:\n  - { id: a, type: flow, skill: s, next: b }\n  - { id: b, type: flow, skill: s }";
  const levels = Array.from({ length: 12 }, (_, at) =>
    subSkill("s/".repeat(at + 1), at < 11 ? twice : `steps: [${call("leaf", "echo")}]`),
  );
  const text = await graph(makeSkill(twice, Object.assign({}, ...levels)));
  expect(text).toContain("leaf");
  expect(text.split("\n").length).toBeLessThan(3000);
});

test("a wrong flow is refused as `check` refuses it", async () => {
  const { status, error } = await flowscript([
    "graph",
    "--skill",
    makeSkill(`steps: [${call("a", "echo", "next: nowhere")}]`),
  ]);
  expect([status, error.code]).toEqual([4, "INVALID_FLOW"]);
});
