/** Waits for something, but no longer than so many milliseconds. */
export function within(milliseconds: number, waiting?: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    const done = () => resolve(clearTimeout(timer));
    waiting?.then(done, done);
  });
}
