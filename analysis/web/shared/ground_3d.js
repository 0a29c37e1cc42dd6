// What never moves: the terrain, the sea, the grid and the clouds.
import { ticks } from "d3-array";
import {
  BufferAttribute, BufferGeometry, CanvasTexture, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial,
  PlaneGeometry, SRGBColorSpace, SphereGeometry,
} from "three";
import { ink } from "./palette.js";
import { heightGrid } from "./terrain.js";

/** @typedef {import("./terrain.js").World} World */
/** @typedef {import("./terrain.js").Cloud} Cloud */

/**
 * The height of the ground or sea at the grid point nearest a place.
 * @type {(world: World, x: number, y: number) => number}
 */
export function surfaceHeight(world, x, y) {
  const { columns, rows, heights } = heightGrid(world);
  const nearest = (/** @type {number} */ share, /** @type {number} */ points) =>
    Math.round(Math.min(Math.max(share, 0), 1) * (points - 1));
  const point = nearest(y / world.depth, rows) * columns + nearest(x / world.width, columns);
  return Math.max(heights[point], world.seaLevel);
}

/**
 * The sea is the same mesh as the land, flattened.
 * @type {(world: World, image: HTMLCanvasElement) => Mesh}
 */
function surfaceMesh(world, image) {
  const { columns, rows, heights } = heightGrid(world);
  const geometry = new PlaneGeometry(world.width, world.depth, columns - 1, rows - 1);
  geometry.translate(world.width / 2, world.depth / 2, 0);
  for (let vertex = 0; vertex < columns * rows; ++vertex) {
    // A plane's rows run from the north.
    const height = heights[(rows - 1 - Math.floor(vertex / columns)) * columns + (vertex % columns)];
    geometry.attributes.position.setZ(vertex, Math.max(height, world.seaLevel));
  }
  const map = Object.assign(new CanvasTexture(image), { colorSpace: SRGBColorSpace, anisotropy: 4 });
  // Pushed back, so that lines lying on the ground are drawn whole.
  const offset = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 8 };
  return new Mesh(geometry, new MeshBasicMaterial({ map, ...offset }));
}

/** @param {World} world */
function gridLines(world) {
  const { width, depth } = world;
  const { columns, rows } = heightGrid(world);
  /** @type {number[]} */
  const ends = [];
  /** @type {(steps: number, place: (share: number) => number[]) => void} */
  const drape = (steps, place) => {
    for (let end = 1; end <= 2 * steps; ++end) {
      const [x, y] = place((end >> 1) / steps);
      ends.push(x, y, surfaceHeight(world, x, y) + 0.3);
    }
  };
  for (const x of new Set([...ticks(0, width, 12), width])) drape(rows - 1, (share) => [x, share * depth]);
  for (const y of new Set([...ticks(0, depth, 12), depth])) drape(columns - 1, (share) => [share * width, y]);
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(new Float32Array(ends), 3));
  return new LineSegments(geometry, new LineBasicMaterial({ transparent: true, opacity: 0.06, depthWrite: false }));
}

/**
 * A cloud is a flattened ball.
 * @type {(world: World, clouds: Cloud[]) => Mesh[]}
 */
function cloudMeshes(world, clouds) {
  const ball = new SphereGeometry(1, 32, 16).rotateX(Math.PI / 2);
  const mist = new MeshBasicMaterial({ color: ink.cloud, transparent: true, opacity: 0.2, depthWrite: false });
  return clouds.map(({ x, y, z, radius, thickness }) => {
    const mesh = new Mesh(ball, mist);
    mesh.position.set(x, y, z ?? surfaceHeight(world, x, y));
    mesh.scale.set(radius, radius, thickness / 2);
    return mesh;
  });
}

/** @type {(world: World, clouds: Cloud[], image: HTMLCanvasElement) => Group} */
export const groundGroup = (world, clouds, image) =>
  new Group().add(surfaceMesh(world, image), gridLines(world), ...cloudMeshes(world, clouds));
