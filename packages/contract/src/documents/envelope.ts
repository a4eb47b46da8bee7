import type { ErrorCategory, ErrorClass } from "../codes.js";

/** What went wrong, and what to do about it. */
export interface ErrorBody {
  /** A code from kit's table, or one of the program's own. */
  code: string;
  class: ErrorClass;
  category: ErrorCategory;
  message: string;
  /** What to try next. It may be empty. */
  hint: string;
  /** Whether the same call may succeed later. */
  retryable: boolean;
  /** Facts particular to the code. `issues` lists every fault when there are several. */
  details: Record<string, unknown>;
  /** The argument at fault. */
  argument?: string;
  /** @maxItems 3 */
  suggestions?: string[];
}

/** The last line of stderr when a program fails. */
export interface ErrorEnvelope {
  schema_version: 1;
  error: ErrorBody;
}

/** A line of stderr about something that did not stop the program. */
export interface WarningEnvelope {
  schema_version: 1;
  warning: ErrorBody;
}
