/** The observed order between two grids: the error falls as the spacing, 1 / (size − 1), to this power. */
function orderBetween(coarse, fine) {
  const order = Math.log(coarse.max_error / fine.max_error) / Math.log((fine.size - 1) / (coarse.size - 1));
  return Number.isFinite(order) ? order : null;
}

/** Each grid's error and order, from the solver's results. The order of the whole is that of the finest two. */
export function summarise({ solutions }) {
  const grids = solutions.map((solution, at) => {
    const { size, steps, cfl, max_error } = solution;
    return { size, steps, cfl, max_error, order: at === 0 ? null : orderBetween(solutions[at - 1], solution) };
  });
  return { time: solutions[0].time, order: grids.at(-1).order, grids };
}
