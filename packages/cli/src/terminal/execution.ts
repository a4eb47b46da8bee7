import { type ArtifactReference, KitError, type StreamSummary, toJson } from "@kit/contract";
import type { Artifact } from "../define/context.js";
import { isPlainText } from "../define/plain-text.js";
import type { Call } from "../invoke/call.js";
import type { Caller } from "../invoke/context.js";
import { runHandler } from "../invoke/handler.js";
import { manifestOf } from "../invoke/manifest.js";
import type { Stopper } from "../invoke/stop.js";
import type { BuiltinValues } from "../parse/builtin-flags.js";
import type { FieldFilter } from "./fields.js";
import { RecordWriter } from "./record-writer.js";
import type { Reporter } from "./reporter.js";

/** One run of a checked call at a terminal: its confirmation, its handler, its files and its output. */
export class Execution {
  readonly #label: string;
  #records: RecordWriter | undefined;
  #fields: FieldFilter | undefined;
  #artifact: Artifact | undefined;
  #asking = false;
  #started = false;

  constructor(
    readonly call: Call,
    readonly flags: BuiltinValues,
    readonly reporter: Reporter,
    readonly stop: Stopper,
  ) {
    this.#label =
      call.levels
        .map(({ name }) => name)
        .join(" ")
        .trim() || reporter.name;
  }

  /** Runs the call, and gives what is left to write to stdout. */
  async run(): Promise<string> {
    const { call, flags, reporter, stop } = this;
    const caller = this.#caller();
    if (call.command.effect === "destructive" && !flags.yes && !call.dryRun && !call.alternate)
      await this.#confirm(caller);
    if (flags.fields !== undefined) this.#fields = new (await import("./fields.js")).FieldFilter(flags.fields);
    if (caller.mode === "stream") {
      const saving = flags.output !== undefined && !call.dryRun;
      const spool = saving ? new (await import("./record-spool.js")).RecordSpool() : undefined;
      this.#records = new RecordWriter(reporter.terminal, stop, spool);
    }
    this.#started = true;
    const result = await runHandler(call, caller, stop, this.#records && this.#send);
    const output = await this.#present(result);
    for (const warning of this.#fields?.warnings() ?? []) reporter.warn(call.mask.error(warning));
    await this.#saveManifest(0);
    return output;
  }

  /** Closes the record of a call that failed: its manifest, and a stream that has begun. */
  async abort(status: number): Promise<void> {
    if (!this.#started) return;
    this.#records?.copy?.close();
    try {
      await this.#saveManifest(status);
    } finally {
      if (this.#records?.count && status !== 0) {
        const writing = this.reporter.terminal.write(this.#summary(status));
        // The reader may be the reason for the stop, and the error must not wait for it.
        if (this.stop.reason) writing.catch(() => {});
        else await writing;
      }
    }
  }

  #caller(): Caller {
    const { terminal, settings, log, progress, warn } = this.reporter;
    const ask = async (question: string) => {
      this.#asking = true;
      return this.stop.unlessStopped(Promise.resolve(terminal.ask?.(question))).finally(() => {
        this.#asking = false;
      });
    };
    const keep = (artifact: Artifact) => {
      if (this.#artifact) warn(new KitError("NOT_SAVED", "-o saves only the first binary result"));
      this.#artifact ??= artifact;
    };
    return {
      mode: settings.mode,
      log,
      progress,
      warn,
      onWait: () => this.reporter.beat(this.#label, () => this.#asking || this.call.command.heartbeat === false),
      artifact: this.flags.output === undefined ? undefined : keep,
      get stdin() {
        return terminal.stdin;
      },
      get ask() {
        return terminal.ask && ask;
      },
    };
  }

  async #confirm({ ask }: Caller): Promise<void> {
    const answer = await ask?.(`${this.#label} is destructive: ${this.call.command.summary}. Go on? [y/N] `);
    if (/^\s*y(es)?\s*$/i.test(answer ?? "")) return;
    const message = `${this.#label} is destructive and was not confirmed, so nothing was run`;
    throw new KitError("CONFIRMATION_REQUIRED", message, { argument: "--yes", hint: "Give --yes to go ahead." });
  }

  readonly #send = (record: unknown) => this.#records?.add(this.#fields ? this.#fields.apply(record) : record);

  /** The text for stdout. It is encoded in full, and the file of `-o` is in place, before any of it is written. */
  async #present(whole: unknown): Promise<string> {
    const { call, flags } = this;
    const saving = flags.output !== undefined;
    // A caller that says --json outright, as a flow's call step does, is going to parse what it gets.
    if (isPlainText(whole) && !saving && !flags.json) return whole.text;
    const itself = saving && !this.#artifact ? (await import("./files.js")).asArtifact(whole) : undefined;
    this.#artifact ??= itself;
    let result = itself ? undefined : whole;
    if (this.#records) {
      for (const record of Array.isArray(result) ? result : result === undefined ? [] : [result])
        await this.#send(record);
      return this.#summary(0, await this.#save());
    }
    if (this.#fields && result !== undefined) result = this.#fields.apply(result);
    const json = toJson(result);
    const render = this.#fields || call.alternate ? undefined : call.command.render;
    const human = this.reporter.settings.mode === "human" ? await import("./human.js") : undefined;
    const text = human && (await human.forPerson(result, json, render));
    const artifact = await this.#save(json);
    if (human) return text + (artifact ? human.describeArtifact(artifact) : "");
    return artifact ? `{"result":${json},"artifact":${toJson(artifact)}}\n` : `${json}\n`;
  }

  /** Writes the file of `-o`: the binary result, or failing one the JSON or the records. A dry run writes nothing. */
  async #save(json?: string): Promise<ArtifactReference | undefined> {
    const path = this.flags.output;
    if (path === undefined || this.call.dryRun) return undefined;
    const spool = this.#records?.copy;
    if (spool && !this.#artifact) return spool.save(path);
    spool?.close();
    const artifact = this.#artifact ?? { data: Buffer.from(`${json}\n`), type: "application/json" };
    return (await import("./files.js")).saveArtifact(path, artifact);
  }

  #summary(status: number, artifact?: ArtifactReference): string {
    const records = this.#records as RecordWriter;
    const summary: StreamSummary = { event: "summary", records: records.count, exit_code: status, artifact };
    return `${records.takeRest()}${toJson(summary)}\n`;
  }

  async #saveManifest(status: number): Promise<void> {
    const path = this.flags.manifest;
    if (path === undefined) return;
    await (await import("./files.js")).writeAtomically(path, `${toJson(manifestOf(this.call, status), 2)}\n`);
  }
}
