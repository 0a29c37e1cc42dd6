// Where the 3D view's camera stands to show the whole map.
import { extent, max, quantile, range } from "d3-array";
import { Box3, PerspectiveCamera, Vector3 } from "three";
import { radians } from "../shared/symbols.js";
import { heightGrid } from "../shared/terrain.js";

/** From the middle of the battle toward the eye: south-east, and a little above. */
const viewpoint = new Vector3(0.84, -0.42, 0.4).normalize();

export function uprightCamera() {
  const camera = new PerspectiveCamera(38);
  camera.up.set(0, 0, 1);
  return camera;
}

/**
 * The map, stretched toward the bulk of the flying. High and distant arcs are left to run out of it.
 * @param {import("./replay.js").Replay} replay
 */
export function stageBox({ world, x, y, z }) {
  const side = Math.max(world.width, world.depth);
  const step = Math.ceil(z.length / 5000);
  /** @type {(values: Float32Array, share: number) => number} */
  const bulk = (values, share) => quantile(values.filter((_, i) => i % step === 0), share) ?? 0;
  const surface = Array.from(heightGrid(world).heights, (height) => Math.max(height, world.seaLevel));
  const [low = 0, high = 0] = extent(surface);
  const map = new Box3(new Vector3(0, 0, low), new Vector3(world.width, world.depth, high));
  const most = map.clone().expandByVector(new Vector3(0.25 * side, 0.25 * side, 0.45 * side));
  for (const share of [0.1, 0.9]) map.expandByPoint(new Vector3(bulk(x, share), bulk(y, share), bulk(z, share)));
  return map.intersect(most);
}

/**
 * Points the camera at the box's centre, from as near as it can with every corner in view.
 * @type {(camera: PerspectiveCamera, box: Box3) => void}
 */
export function frame(camera, box) {
  const { min: low, max: high } = box;
  const centre = box.getCenter(new Vector3());
  const right = new Vector3().crossVectors(camera.up, viewpoint).normalize();
  const up = new Vector3().crossVectors(viewpoint, right);
  const tall = 0.96 * Math.tan(radians(camera.fov / 2));
  const distance = max(range(8), (bits) => {
    const corner = new Vector3((bits & 1 ? high : low).x, (bits & 2 ? high : low).y, (bits & 4 ? high : low).z);
    corner.sub(centre);
    const offCentre = Math.max(Math.abs(corner.dot(up)), Math.abs(corner.dot(right)) / camera.aspect);
    return corner.dot(viewpoint) + offCentre / tall;
  }) ?? 1;
  camera.position.copy(centre).addScaledVector(viewpoint, distance);
  camera.lookAt(centre);
}
