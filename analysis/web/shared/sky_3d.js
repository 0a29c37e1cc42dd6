// Projectiles, trails, bursts and radar sectors. The first three take one draw call each.
import {
  BufferAttribute, BufferGeometry, Color, DoubleSide, DynamicDrawUsage, Group, LineBasicMaterial, LineLoop,
  LineSegments, LinearSRGBColorSpace, Mesh, MeshBasicMaterial, Points, ShaderMaterial, Vector3,
} from "three";
import { teamColour } from "./palette.js";
import { isScanning, radians } from "./symbols.js";
import { tints } from "./vertices.js";

/** @typedef {import("./vertices.js").Vertices} Vertices */

const mostSectors = 64;

const vertexShader = `
  uniform vec3 tints[${tints.length}];
  uniform vec2 sizes;
  attribute float tint;
  attribute float strength;
  varying vec4 colour;
  void main() {
    colour = vec4(tints[int(tint)], strength);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    gl_PointSize = mix(sizes.x, sizes.y, strength);
  }`;

const fromCentre = "float r = 2.0 * length(gl_PointCoord - 0.5);";
const paint = {
  trail: "gl_FragColor = vec4(colour.rgb, colour.a * colour.a);",
  head: `${fromCentre}
    gl_FragColor = vec4(mix(colour.rgb, vec3(1.0), 0.7 * (1.0 - smoothstep(0.0, 0.45, r))),
                        1.0 - smoothstep(0.3, 1.0, r));`,
  burst: `${fromCentre}
    float ring = 1.0 - smoothstep(0.0, 0.16, abs(r - 0.8));
    gl_FragColor = vec4(colour.rgb, colour.a * (0.7 * ring + 1.3 * colour.a * (1.0 - smoothstep(0.0, 0.9, r))));`,
};

/** Draws one set of vertices straight from its arrays. */
class Layer {
  /**
   * @param {Vertices} vertices
   * @param {keyof typeof paint} kind
   */
  constructor(vertices, kind) {
    this.vertices = vertices;
    this.attributes = {
      position: new BufferAttribute(vertices.position, 3),
      tint: new BufferAttribute(vertices.tint, 1),
      strength: new BufferAttribute(vertices.strength, 1),
    };
    this.geometry = new BufferGeometry();
    for (const [name, attribute] of Object.entries(this.attributes)) {
      this.geometry.setAttribute(name, attribute.setUsage(DynamicDrawUsage));
    }
    this.uniforms = {
      // The shader writes them out unchanged, so they must not be converted on the way in.
      tints: { value: tints.map((tint) => new Color().setStyle(tint, LinearSRGBColorSpace)) },
      sizes: { value: [1, 1] },
    };
    const fragmentShader = `varying vec4 colour; void main() { ${paint[kind]} }`;
    const material = new ShaderMaterial({
      uniforms: this.uniforms, vertexShader, fragmentShader, transparent: true, depthWrite: false,
      depthTest: kind === "trail",
    });
    this.object = kind === "trail" ? new LineSegments(this.geometry, material) : new Points(this.geometry, material);
    this.object.frustumCulled = false;
    this.object.renderOrder = 1 + Object.keys(paint).indexOf(kind);
  }

  /** @param {number[]} pixels A point's size at no strength and at full strength. */
  upload(pixels = [1, 1]) {
    const { count } = this.vertices;
    this.uniforms.sizes.value = pixels.map((size) => size * window.devicePixelRatio);
    this.geometry.setDrawRange(0, count);
    this.object.visible = count > 0;
    for (const attribute of Object.values(this.attributes)) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, count * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }
}

/** @param {number} team */
function sectorPaints(team) {
  const look = { color: teamColour(team), transparent: true, depthWrite: false, depthTest: false };
  const fill = new MeshBasicMaterial({ ...look, side: DoubleSide, forceSinglePass: true });
  return { fill, edge: new LineBasicMaterial(look) };
}

/**
 * A fan of radius 1 that faces north.
 * @type {(arc: number, paints: ReturnType<typeof sectorPaints>) => Group}
 */
function sectorModel(arc, { fill, edge }) {
  const rim = Array.from({ length: 129 }, (_, step) => {
    const bearing = radians(arc * (step / 128 - 0.5));
    return new Vector3(Math.sin(bearing), Math.cos(bearing), 0);
  });
  const centre = new Vector3();
  const fan = new BufferGeometry().setFromPoints(rim.slice(1).flatMap((point, i) => [centre, point, rim[i]]));
  const outline = new BufferGeometry().setFromPoints(arc < 360 ? [centre, ...rim] : rim);
  return new Group().add(new Mesh(fan, fill), new LineLoop(outline, edge));
}

export class Sky {
  /** @type {Map<string, Group>} */
  #models = new Map();
  #sectors = new Group();

  /**
   * @param {{trails: Vertices, heads: Vertices, bursts: Vertices}} effects Read again at each update.
   * @param {readonly string[]} teams
   */
  constructor(effects, teams) {
    this.paints = teams.map((_, team) => sectorPaints(team));
    this.trails = new Layer(effects.trails, "trail");
    this.heads = new Layer(effects.heads, "head");
    this.bursts = new Layer(effects.bursts, "burst");
    this.group = new Group().add(this.#sectors, this.trails.object, this.heads.object, this.bursts.object);
  }

  /** @param {readonly (import("./symbols.js").Unit & {z: number})[]} units */
  update(units) {
    const room = Math.min((20 / this.bursts.vertices.count) ** 0.3, 1);
    this.trails.upload();
    this.heads.upload([1.5, 7]);
    this.bursts.upload([8 + 30 * room, 4 + 7 * room]);

    const radars = units.filter(isScanning).slice(0, mostSectors);
    // Sectors overlap, so each is fainter when there are many.
    for (const { fill, edge } of this.paints) {
      fill.opacity = 0.11 / (radars.length + 1);
      edge.opacity = 0.55 / Math.sqrt(radars.length + 1);
    }
    this.#sectors.clear();
    for (const unit of radars) {
      const key = `${unit.id} ${unit.team} ${unit.radarArc}`;
      const sector = this.#models.get(key) ?? sectorModel(unit.radarArc, this.paints[unit.team]);
      this.#models.set(key, sector);
      sector.position.set(unit.x, unit.y, unit.z);
      sector.rotation.z = -radians(unit.heading);
      sector.scale.setScalar(unit.radarRange);
      this.#sectors.add(sector);
    }
  }
}
