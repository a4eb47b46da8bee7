/** What a skill may not exceed. Each is far above real use, and keeps a wrong file from taking minutes to refuse. */
export const limits = {
  /** Of FLOWSCRIPT.md, a prompt or a schema. */
  fileBytes: 2 * 1024 * 1024,
  steps: 10_000,
  /** Containers inside containers, and sub-skills inside sub-skills. */
  nesting: 16,
  yamlDepth: 100,
  /** Values in a flow block once every alias is expanded. */
  yamlValues: 500_000,
  conditionDepth: 32,
  concurrency: 10_000,
} as const;

/** The range of a time limit: up to about 24 days, the longest that a timer holds. */
export const seconds = { least: 0.001, most: 2_000_000 };
