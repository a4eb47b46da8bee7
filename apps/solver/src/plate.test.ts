import { expect, test } from "vitest";
import { Plate, timeStep } from "./plate.js";

function solved(size, cfl, time) {
  const plate = new Plate(size, cfl);
  while (plate.steps < Math.round(time / timeStep(size, cfl))) plate.step();
  return plate;
}

test("the centre cools as exp(−2π²t), and the residual is its rate", () => {
  const plate = solved(65, 0.5, 0.125);
  const exact = Math.exp(-2 * Math.PI ** 2 * 0.125);
  expect(plate.field[32 * 65 + 32] / exact).toBeCloseTo(1, 3);
  // The root mean square of the slowest wave is half its height.
  expect(plate.residual / (Math.PI ** 2 * exact)).toBeCloseTo(1, 1);
});

test("the error falls fourfold when the grid is twice as fine", () => {
  const [coarse, medium, fine] = [17, 33, 65].map((size) => solved(size, 1, 1 / 64).maxError());
  for (const ratio of [coarse / medium, medium / fine]) expect(ratio).toBeCloseTo(4, 0);
  expect(fine).toBeLessThan(1e-3);
});

test("the longest step is stable", () => {
  expect(solved(9, 1, 20).peak()).toBeLessThan(1e-12);
});
