console.log("later.mjs is loaded");

export const run = () => ({ later: true });
