// The parts of a gizmo: where each is drawn, and what dragging it or pressing its key does.
import { Vector2, Vector3 } from "three";
import { type Change, type Handle, type Xyz, valueAt } from "./answers";
import type { Camera } from "./camera";
import { type Tool, session } from "./session";

/** The length of an arrow, and the radius of a ring, in pixels. */
const REACH = 72;
const RING_CORNERS = 48;
const WORLD_AXES: [Xyz, Xyz, Xyz] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
export const AXIS_NAMES = ["x", "y", "z"] as const;

export interface Grip {
  /** `x`, `y`, `z`, or `all` for the one in the middle. */
  name: string;
  /** The line that is drawn and can be pressed, in pixels. */
  line: Vector2[];
  /** Where its knob is, if it has one. */
  knob?: Vector2;
  /** Gives the change for a pointer that came down at `from` and is now at `to`. */
  change(from: Vector2, to: Vector2): Change;
}

/** Gives the tools that apply to a thing. */
export function toolsFor({ thing, path }: Handle): Tool[] {
  switch (thing.kind) {
    case "shape":
      return ["move", "turn", "size"];
    case "joint":
      return session.choices.mode === "pose" ? ["turn", "move", "size"] : path ? ["move"] : [];
    case "collider":
      return valueAt(session.monster, [...(path ?? []), "axis"]) ? ["move", "turn", "size"] : ["move", "size"];
    case "contact":
      return ["move", "size"];
    default:
      return ["move"];
  }
}

/** Gives the chosen tool if it applies to a thing, and otherwise the first that does. */
export function toolFor(handle: Handle): Tool | undefined {
  const tools = toolsFor(handle);
  return tools.includes(session.choices.tool) ? session.choices.tool : tools[0];
}

function sized(axis: number | undefined, factor: number): Change {
  return { size: [0, 1, 2].map((index) => (axis === undefined || axis === index ? factor : 1)) as Xyz };
}

/** Gives the change for one press of an axis's key. With no axis, it sizes evenly. */
export function nudge(tool: Tool, axis: number | undefined, direction: number): Change | undefined {
  const { snaps } = session.choices;
  if (tool === "size") return sized(axis, 1 + direction * (snaps ? 0.1 : 0.05));
  const along = axis === undefined ? undefined : WORLD_AXES[axis];
  if (!along) return undefined;
  if (tool === "turn") return { turn: { axis: along, degrees: direction * (snaps ? 15 : 5) } };
  return { move: new Vector3(...along).multiplyScalar(direction * (snaps ? 0.05 : 0.01)).toArray() };
}

/** The grip that moves a thing across the picture. */
export function freeMove(at: Xyz, camera: Camera): Grip {
  return {
    name: "all",
    line: [],
    knob: camera.project(at),
    change: (from, to) => ({ move: camera.pointBeside(at, to).sub(camera.pointBeside(at, from)).toArray() }),
  };
}

export function gripsOf(handle: Handle, at: Xyz, camera: Camera): Grip[] {
  const tool = toolFor(handle);
  const middle = camera.project(at);
  const metres = camera.metresAPixel(at) * REACH;
  if (tool === "turn") return WORLD_AXES.map((axis, index) => ring(AXIS_NAMES[index] ?? "", new Vector3(...at), axis, metres, camera));
  if (!tool) return [];

  const arms = (tool === "size" ? handle.axes : WORLD_AXES).flatMap((axis, index): Grip[] => {
    const knob = camera.project(new Vector3(...at).addScaledVector(new Vector3(...axis), metres));
    const arm = knob.clone().sub(middle);
    const lengths = (from: Vector2, to: Vector2): number => to.clone().sub(from).dot(arm) / arm.lengthSq();
    const change = (from: Vector2, to: Vector2): Change =>
      tool === "size" ? sized(index, 2 ** lengths(from, to)) : { move: new Vector3(...axis).multiplyScalar(lengths(from, to) * metres).toArray() };
    // An arrow that points at the eye cannot be dragged along.
    return arm.length() < REACH / 4 ? [] : [{ name: AXIS_NAMES[index] ?? "", line: [middle, knob], knob, change }];
  });
  const evenly: Grip = { name: "all", line: [], knob: middle, change: (from, to) => sized(undefined, 2 ** ((to.x - from.x + from.y - to.y) / REACH / 1.5)) };
  return [...arms, tool === "size" ? evenly : freeMove(at, camera)];
}

/** A ring turns by how far the pointer goes along its tangent, so one that is seen edge on works too. */
function ring(name: string, at: Vector3, axis: Xyz, radius: number, camera: Camera): Grip {
  const normal = new Vector3(...axis);
  const spoke = new Vector3(axis[2], axis[0], axis[1]).multiplyScalar(radius);
  const corners = Array.from({ length: RING_CORNERS + 1 }, (_, corner) => spoke.clone().applyAxisAngle(normal, (corner / RING_CORNERS) * 2 * Math.PI));
  const line = corners.map((corner) => camera.project(at.clone().add(corner)));
  const away = camera.ray(camera.project(at)).direction;
  const change = (from: Vector2, to: Vector2): Change => {
    // Where the ring crosses itself on the picture, its nearer side is the one that was pressed.
    const gaps = corners.map((corner, index) => (line[index]?.distanceTo(from) ?? 0) + (corner.dot(away) / radius) * 4);
    const pressed = Math.min(gaps.indexOf(Math.min(...gaps)), RING_CORNERS - 1);
    const tangent = (line[pressed + 1] ?? from).clone().sub(line[pressed] ?? from).normalize();
    return { turn: { axis, degrees: (to.clone().sub(from).dot(tangent) / REACH) * (180 / Math.PI) } };
  };
  return { name, line, change };
}
