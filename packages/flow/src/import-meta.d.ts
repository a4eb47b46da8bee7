interface ImportMeta {
  /** Set where the module runs from V8's code cache. Once for each `kind` of work, it adds what has run to that cache. */
  keepCompiled?: (kind: string) => void;
}
