/** One of Node's own modules. An `import` of it would read every export, and so load streams and more at each start. */
export const nodeModule: typeof process.getBuiltinModule = process.getBuiltinModule;
