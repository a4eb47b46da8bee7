/** What a step's function is given besides its input. */
export interface Context {
  language: "en" | "zh";
  env: Record<string, string | undefined>;
  signal: AbortSignal;
}

/** The skill's inputs, with the schema's defaults. */
export interface Inputs {
  repository: string;
  from?: string;
  to?: string;
  log?: string;
  version?: string;
  changelog?: string;
}

/** A commit as the log gives it. */
export interface Logged {
  hash: string;
  subject: string;
  body: string;
}

/** A commit as the model is shown it. */
export interface Commit {
  id: string;
  subject: string;
  body: string;
  breaking?: boolean;
}

/** What the model says of a commit. */
export interface Note {
  id: string;
  section: string;
  text: string;
}

/** The skill's messages in one language. */
export interface Say {
  title: string;
  unreleased: string;
  sections: Record<string, string>;
  nothing: string;
  repository(path: string, why: string): string;
  revision(name: string): string;
  shallow(): string;
  log(path: string): string;
  range(): string;
  empty(): string;
  many(most: number): string;
  taken(version: string, path: string): string;
  changelog(path: string): string;
}
