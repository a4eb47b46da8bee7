/** @typedef {{ size: number, steps: number, cfl: number, time: number, max_error: number }} Solution */

/**
 * The observed order between two grids: the error falls as the spacing, 1 / (size − 1), to this power.
 * @param {Solution} coarse
 * @param {Solution} fine
 */
function orderBetween(coarse, fine) {
  const order = Math.log(coarse.max_error / fine.max_error) / Math.log((fine.size - 1) / (coarse.size - 1));
  return Number.isFinite(order) ? order : null;
}

/**
 * Each grid's error and order, from the solver's results. The order of the whole is that of the finest two.
 * @param {{ solutions: Solution[] }} input
 */
export function summarise({ solutions }) {
  const grids = solutions.map((solution, at) => {
    const { size, steps, cfl, max_error } = solution;
    const coarser = solutions[at - 1];
    return { size, steps, cfl, max_error, order: coarser ? orderBetween(coarser, solution) : null };
  });
  return { time: solutions[0]?.time, order: grids.at(-1)?.order, grids };
}
