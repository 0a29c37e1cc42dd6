import { extent, tickStep } from "d3-array";
import { groundColour } from "./palette.js";

const imagePixels = 900;

/**
 * The map. Heights are rows from the south, each from the west, with the corner points on the map's corners.
 * @typedef {object} World
 * @property {number} width
 * @property {number} depth
 * @property {number} seaLevel
 * @property {{columns: number, rows: number, heights: ArrayLike<number>}} [terrain] Flat at height 0 without it.
 */

/** @typedef {{x: number, y: number, z: number | null, radius: number, thickness: number}} Cloud */

/** @param {World} world */
export function heightGrid({ terrain }) {
  return terrain && terrain.columns > 1 && terrain.rows > 1 ? terrain : { columns: 2, rows: 2, heights: [0, 0, 0, 0] };
}

/**
 * How brightly a sun in the north-west lights each point of the grid. Level ground gets 1.
 * @param {World} world
 */
function lighting(world) {
  const { columns, rows, heights } = heightGrid(world);
  /** @type {(column: number, row: number) => number} */
  const surface = (column, row) => {
    const point = Math.min(Math.max(row, 0), rows - 1) * columns + Math.min(Math.max(column, 0), columns - 1);
    return Math.max(heights[point], world.seaLevel);
  };
  return Float32Array.from(heights, (_, point) => {
    const [column, row] = [point % columns, Math.floor(point / columns)];
    const east = ((surface(column + 1, row) - surface(column - 1, row)) * columns) / world.width;
    const north = ((surface(column, row + 1) - surface(column, row - 1)) * rows) / world.depth;
    return 1 + 0.55 * Math.tanh(0.8 * (east - north));
  });
}

/**
 * Interpolates a value at each point of the grid to one at each pixel of a square image.
 * @type {(world: World, values: ArrayLike<number>, side: number) => Float32Array}
 */
function toPixels(world, values, side) {
  const { columns, rows } = heightGrid(world);
  return new Float32Array(side * side).map((_, pixel) => {
    const across = (((pixel % side) + 0.5) / side) * (columns - 1);
    const up = (1 - (Math.floor(pixel / side) + 0.5) / side) * (rows - 1);
    const point = Math.floor(up) * columns + Math.floor(across);
    const south = values[point] + (across % 1) * (values[point + 1] - values[point]);
    const north = values[point + columns] + (across % 1) * (values[point + columns + 1] - values[point + columns]);
    return south + (up % 1) * (north - south);
  });
}

/**
 * The whole map from above, shaded and contoured, with north at the top.
 * @param {World} world
 */
export function terrainImage(world) {
  const grid = heightGrid(world);
  const [lowest = 0, highest = 0] = extent(Array.from(grid.heights));
  const side = lowest < highest ? imagePixels : 1;
  const heights = toPixels(world, grid.heights, side);
  const lights = toPixels(world, lighting(world), side);
  const contourStep = tickStep(0, Math.max(highest - world.seaLevel, 1), 10);
  const bands = heights.map((height) => Math.max(Math.floor((height - world.seaLevel) / contourStep), -1));
  const shade = (highest - lowest) / 1024 || 1;
  /** @type {Map<number, number[]>} */
  const colours = new Map();
  const image = new ImageData(side, side);
  heights.forEach((height, pixel) => {
    const level = Math.floor((height - world.seaLevel) / shade);
    const colour = colours.get(level) ?? groundColour(height, world.seaLevel, highest);
    colours.set(level, colour);
    const contour = (pixel % side > 0 && bands[pixel] !== bands[pixel - 1]) ||
      (pixel >= side && bands[pixel] !== bands[pixel - side]);
    for (let i = 0; i < 3; ++i) image.data[4 * pixel + i] = colour[i] * lights[pixel] + (contour ? 13 : 0);
    image.data[4 * pixel + 3] = 255;
  });
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
