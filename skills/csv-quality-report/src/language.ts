import { KitError } from "@kit/contract";

/** The languages that the skill speaks. */
export const languages = ["en", "zh"] as const;

/** One of the skill's languages. */
export type Language = (typeof languages)[number];

/** The same text in each language. */
export type Bilingual = Record<Language, string>;

/** Input that cannot be used. It is worded in both languages, so the code that finds it need not know the reader's. */
export class Refusal extends Error {
  constructor(
    readonly code: "INVALID_CSV" | "NO_ROWS" | "COLUMN_NEEDED" | "INPUT_TOO_LARGE" | "INVALID_VALUE",
    readonly text: Bilingual,
  ) {
    super(text.en);
  }

  /** The error for a reader of `language`. A wrong choice of column or value is the caller's; the rest is the file's. */
  toError(language: Language): KitError {
    const chosen = this.code === "COLUMN_NEEDED" || this.code === "INVALID_VALUE";
    return new KitError(this.code, this.text[language], {
      class: chosen ? "usage" : "environment",
      category: "validation",
    });
  }
}
