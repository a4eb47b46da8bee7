import { encode } from "fast-png";
import type { Plate } from "./plate.js";

/** From the coldest point to the hottest. */
const colours = [
  [8, 8, 40],
  [90, 20, 120],
  [200, 55, 70],
  [250, 150, 20],
  [255, 250, 180],
];

/** A small grid is drawn with larger cells, so that the picture is about this wide. */
const minWidth = 512;

/** The plate as a PNG, coloured from its lowest temperature to its highest. */
export function heatMap(plate: Plate): Uint8Array {
  const { field, size } = plate;
  const low = field.reduce((lowest, value) => Math.min(lowest, value), 0);
  const span = plate.peak() - low || 1;
  const scale = Math.ceil(minWidth / size);
  const width = size * scale;
  const data = new Uint8Array(width * width);
  for (let y = 0; y < width; y++) {
    // The plate's y runs upward, and a picture's rows downward.
    const row = (size - 1 - Math.floor(y / scale)) * size;
    for (let x = 0; x < width; x++) {
      data[y * width + x] = Math.round((255 * ((field[row + Math.floor(x / scale)] ?? 0) - low)) / span);
    }
  }
  const palette = Array.from({ length: 256 }, (_, level) => colourAt(level / 255));
  return encode({ width, height: width, data, channels: 1, depth: 8, palette });
}

function colourAt(share: number): number[] {
  const place = share * (colours.length - 1);
  const [from = [], to = []] = [colours[Math.floor(place)], colours[Math.ceil(place)]];
  return from.map((value, channel) => Math.round(value + ((to[channel] ?? 0) - value) * (place % 1)));
}
