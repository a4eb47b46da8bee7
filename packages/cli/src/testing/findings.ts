import { KitError } from "@kit/contract";

/** One broken rule. */
export interface Finding {
  rule: string;
  /** The command or tool that broke it. Empty for the program as a whole. */
  subject: string;
  message: string;
}

/** Collects broken rules, so that one run tells of them all. */
export class Findings {
  readonly all: Finding[] = [];
  /** How many checks were made. */
  checks = 0;

  /** Counts a check. `fault` says what is wrong, and is falsy if nothing is. It gives whether the check passed. */
  check(rule: string, subject: string, fault: string | false | undefined): boolean {
    this.checks++;
    if (fault) this.all.push({ rule, subject, message: `${subject ? `${subject}: ` : ""}${fault} [${rule}]` });
    return !fault;
  }

  /** Throws `NOT_CONFORMING`, with every finding under `details.issues`, if there is any. */
  conclude(program: string, inMessage: boolean): void {
    const { all, checks } = this;
    if (all.length === 0) return;
    const lines = [
      `${program} fails ${all.length} of ${checks} checks`,
      ...(inMessage ? all.map(({ message }) => `- ${message}`) : []),
    ];
    throw new KitError("NOT_CONFORMING", lines.join("\n"), { category: "validation", details: { issues: all } });
  }
}
