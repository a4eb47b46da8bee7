import { isRecord, KitError, maxJsonDepth } from "@kit/contract";
import { parseDocument, visit } from "yaml";
import type { Option } from "../define/option.js";
import { Text } from "./raw.js";

/** A scalar without quotes. Its option decides what it is, so that `1.10` and `007` stay whole as text. */
class Plain extends Text {
  constructor(
    text: string,
    readonly typed: unknown,
  ) {
    super(text);
  }
}

/** Reads YAML, leaving unquoted scalars open for `rawFor`. No message quotes the text, which may hold a secret. */
export function parseYaml(text: string, file: string): unknown {
  const tooDeep = () => new KitError("INPUT_TOO_LARGE", `${file} is nested more than ${maxJsonDepth} levels deep`);
  // The library compares each key with every other, so keys are checked below in one pass.
  const document = parseDocument(text, { merge: true, intAsBigInt: true, prettyErrors: false, uniqueKeys: false });
  const invalid = (reason: string, offset = 0) =>
    new Error(`${file} is not valid YAML: ${reason} at line ${text.slice(0, offset).split("\n").length}`);
  const [fault] = [...document.errors, ...document.warnings];
  if (fault?.code === "RESOURCE_EXHAUSTION") throw tooDeep();
  if (fault) throw invalid(fault.code.toLowerCase().replaceAll("_", " "), fault.pos[0]);
  visit(document, {
    Collection(_key, _node, path) {
      if (path.length > maxJsonDepth * 2) throw tooDeep();
    },
    Map(_key, { items, range }, path) {
      if (path.length > maxJsonDepth * 2) throw tooDeep();
      const keys = new Set(items.map(({ key }) => String(key)));
      if (keys.size < items.length) throw invalid("a key is given twice in the mapping", range?.[0]);
    },
    Alias(_key, node) {
      if (!node.resolve(document)) throw invalid("a text that starts with * needs quotes", node.range?.[0]);
    },
    Scalar(key, node) {
      if (node.type !== "PLAIN" || node.tag || node.source === undefined || typeof node.value === "symbol") return;
      if (key === "key") node.value = node.source;
      else if (node.value !== null) node.value = new Plain(node.source, node.value);
    },
  });
  return document.toJS();
}

/** A part of a YAML document as the raw value of an option. */
export function rawFor({ type, inner }: Option, value: unknown): unknown {
  if (type === "schema") return mapLeaves(value, typedLeaf);
  if (inner && Array.isArray(value)) return value.map((item) => rawFor(inner, item));
  if (inner && isRecord(value) && !(value instanceof Plain)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, rawFor(inner, item)]));
  }
  const special = type === "number" && value instanceof Plain && /^[+-]?\.(inf|nan)$/i.test(value.text);
  return special ? value.typed : value;
}

function typedLeaf(leaf: unknown): unknown {
  const value = leaf instanceof Plain ? leaf.typed : leaf;
  return typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (!isRecord(value) || value instanceof Plain) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change)]));
}
