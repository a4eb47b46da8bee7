/**
 * The starting temperature is a sum of these waves, `weight · sin(mπx) · sin(nπy)`. Each fades on its own as
 * `exp(−(m² + n²)π²t)`, which gives the exact solution to check against.
 */
const waves = [
  { m: 1, n: 1, weight: 1 },
  { m: 3, n: 2, weight: 0.5 },
];

/** A unit square whose edges are held at zero, cooling by `∂u/∂t = ∇²u`, in explicit finite-difference steps. */
export class Plate {
  /** The temperatures, row by row. */
  field: Float64Array;
  steps = 0;
  /** How fast the temperature changed in the last step: the root mean square of `∇²u`. */
  residual = 0;
  #spare: Float64Array;

  /** `size` is the number of points on a side. `cfl` is the share of the longest stable step that is taken. */
  constructor(
    readonly size: number,
    readonly cfl: number,
  ) {
    this.field = this.#exact(0);
    this.#spare = new Float64Array(size * size);
  }

  get time(): number {
    return this.steps * timeStep(this.size, this.cfl);
  }

  /** Takes one step in time. */
  step(): void {
    const { size, field: now } = this;
    const next = this.#spare;
    const share = this.cfl / 4;
    let squares = 0;
    for (let row = 1; row < size - 1; row++) {
      for (let at = row * size + 1, end = at + size - 2; at < end; at++) {
        const here = now[at] ?? 0;
        const bend = (now[at - 1] ?? 0) + (now[at + 1] ?? 0) + (now[at - size] ?? 0) + (now[at + size] ?? 0) - 4 * here;
        next[at] = here + share * bend;
        squares += bend * bend;
      }
    }
    this.field = next;
    this.#spare = now;
    this.steps++;
    this.residual = (Math.sqrt(squares) / (size - 2)) * (size - 1) ** 2;
  }

  /** The highest temperature. */
  peak(): number {
    return this.field.reduce((highest, value) => Math.max(highest, value), 0);
  }

  /** The largest difference from the exact solution. */
  maxError(): number {
    return this.#exact(this.time).reduce(
      (worst, value, at) => Math.max(worst, Math.abs(value - (this.field[at] ?? 0))),
      0,
    );
  }

  #exact(time: number): Float64Array {
    const { size } = this;
    const field = new Float64Array(size * size);
    const sines = (k: number) =>
      Float64Array.from({ length: size }, (_, at) => Math.sin((k * Math.PI * at) / (size - 1)));
    for (const { m, n, weight } of waves) {
      const [across, down] = [sines(m), sines(n)];
      const height = weight * Math.exp(-(m * m + n * n) * Math.PI ** 2 * time);
      for (let y = 1; y < size - 1; y++) {
        for (let x = 1; x < size - 1; x++) {
          field[y * size + x] = (field[y * size + x] ?? 0) + height * (across[x] ?? 0) * (down[y] ?? 0);
        }
      }
    }
    return field;
  }
}

/** The length of one step. The scheme is stable up to a quarter of the square of the grid's spacing. */
export function timeStep(size: number, cfl: number): number {
  return cfl / 4 / (size - 1) ** 2;
}
