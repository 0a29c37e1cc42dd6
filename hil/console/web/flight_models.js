// What the flight view draws that the replay does not: the player's helicopter, and the map's edge.
import {
  BoxGeometry, BufferGeometry, CircleGeometry, DoubleSide, Group, LineBasicMaterial, LineSegments, Mesh,
  MeshBasicMaterial, SphereGeometry, Vector3,
} from "three";
import { surfaceHeight } from "../../../analysis/web/shared/ground_3d.js";
import { ink } from "../../../analysis/web/shared/palette.js";
import { radians } from "../../../analysis/web/shared/symbols.js";

const fence = { posts: 60, height: 40 };

/** @type {(color: string, opacity: number) => MeshBasicMaterial} */
const glass = (color, opacity) =>
  new MeshBasicMaterial({ color, opacity, transparent: true, depthWrite: false, side: DoubleSide });

/**
 * Its shadow, on the ground below it, shows its height.
 * @param {string} colour
 */
export function helicopterModel(colour) {
  const paint = new MeshBasicMaterial({ color: colour });
  const craft = new Group().add(
    new Mesh(new SphereGeometry(0.8, 12, 8).scale(1, 2, 1).translate(0, 0, 0.9), paint),
    new Mesh(new BoxGeometry(0.25, 3, 0.25).translate(0, -2.8, 1.1), paint),
    new Mesh(new BoxGeometry(1.4, 0.4, 0.1).translate(0, -4.1, 1.1), paint),
    new Mesh(new CircleGeometry(3, 24).translate(0, 0, 1.9), glass(ink.text, 0.2)),
  );
  const shadow = new Mesh(new CircleGeometry(2.2, 16), glass("#000000", 0.45));
  return {
    group: new Group().add(craft, shadow),
    /** @param {import("./api.js").Unit} unit */
    place({ x, y, z, height, heading, health }) {
      craft.position.set(x, y, z);
      craft.rotation.z = -radians(heading);
      shadow.position.set(x, y, z - height + 0.2);
      paint.color.set(health > 0 ? colour : ink.wreck);
    },
  };
}

/** @param {import("./api.js").World} world */
export function edgeFence(world) {
  const corners = [[0, 0], [world.width, 0], [world.width, world.depth], [0, world.depth]]
    .map(([x, y]) => new Vector3(x, y, 0));
  const feet = Array.from({ length: 4 * fence.posts }, (_, post) => {
    const side = Math.floor(post / fence.posts);
    const foot = corners[side].clone().lerp(corners[(side + 1) % 4], (post / fence.posts) % 1);
    return foot.setZ(surfaceHeight(world, foot.x, foot.y));
  });
  const tops = feet.map((foot) => foot.clone().setZ(foot.z + fence.height));
  const ends = feet.flatMap((foot, i) => [foot, tops[i], tops[i], tops[(i + 1) % tops.length]]);
  const paint = new LineBasicMaterial({ color: ink.warn, transparent: true, opacity: 0.55 });
  return new LineSegments(new BufferGeometry().setFromPoints(ends), paint);
}
