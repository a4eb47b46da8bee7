import { isRecord, type Json, KitError, parseJson, toJson } from "@kit/contract";
import { didYouMean } from "../parse/suggest.js";

/** One name of `--fields`, and the names beneath it. */
class Field {
  readonly children = new Map<string, Field>();
  /** Whether it was asked for itself, and not only for its parts. */
  whole = false;
  found = false;
  /** The names that stood where it was looked for, if it was. */
  neighbours: string[] | undefined;
}

/** Keeps only the named parts of results. A list is filtered item by item. */
export class FieldFilter {
  readonly #root = new Field();

  constructor(fields: string) {
    for (const path of fields.split(",")) {
      let field = this.#root;
      for (const name of path.trim().split(".")) {
        const child = field.children.get(name) ?? new Field();
        field.children.set(name, child);
        field = child;
      }
      field.whole = true;
    }
  }

  /** The parts of a value, taken from it as JSON. */
  apply(value: unknown): Json {
    return pick(parseJson(toJson(value)), this.#root);
  }

  /** A warning for each name that was looked for and never found. The command has run by then, so it is no error. */
  warnings(parent = this.#root, prefix = ""): KitError[] {
    return [...parent.children].flatMap(([name, field]) => {
      if (field.found) return this.warnings(field, `${prefix}${name}.`);
      if (!field.neighbours) return [];
      const known = field.neighbours.map((neighbour) => prefix + neighbour);
      const help = didYouMean(prefix + name, known, known.length > 0 ? `It has ${known.slice(0, 30).join(", ")}.` : "");
      const about = { argument: "--fields", ...help };
      return new KitError("UNKNOWN_FIELD", `The result has no field ${prefix}${name}`, about);
    });
  }
}

function pick(value: Json, field: Field): Json {
  if (field.whole) return value;
  if (Array.isArray(value)) return value.map((item) => pick(item, field));
  const kept: [string, Json][] = [];
  for (const [name, child] of field.children) {
    if (isRecord(value) && Object.hasOwn(value, name)) {
      child.found = true;
      kept.push([name, pick(value[name] as Json, child)]);
    } else if (value !== null) child.neighbours ??= isRecord(value) ? Object.keys(value) : [];
  }
  return isRecord(value) ? Object.fromEntries(kept) : value;
}
