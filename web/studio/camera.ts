// Takes points between the world and the picture, by the camera of the page's last frame.
import { Matrix4, Plane, Ray, Vector2, Vector3 } from "three";
import type { Xyz } from "./answers";

export class Camera {
  private readonly toClip = new Matrix4();
  private readonly toWorld = new Matrix4();

  /** `page` is the window of the page that draws, and the size is that of its picture, in CSS pixels. */
  constructor(
    page: Window,
    readonly width: number,
    readonly height: number,
  ) {
    const matrix = page.menagerie?.studio("camera") as Float32Array | undefined;
    if (matrix) this.toClip.fromArray(matrix);
    this.toWorld.copy(this.toClip).invert();
  }

  equals(other: Camera | undefined): boolean {
    return other?.width === this.width && other.height === this.height && other.toClip.equals(this.toClip);
  }

  isInFront([x, y, z]: Xyz): boolean {
    const { elements } = this.toClip;
    return elements[3] * x + elements[7] * y + elements[11] * z + elements[15] > 0.01;
  }

  project(point: Xyz | Vector3): Vector2 {
    const seen = new Vector3(...point).applyMatrix4(this.toClip);
    return new Vector2(((seen.x + 1) / 2) * this.width, ((1 - seen.y) / 2) * this.height);
  }

  /** Gives points as an SVG element's `points`, without those behind the camera. */
  outline(points: Xyz[]): string {
    const seen = points.filter((point) => this.isInFront(point)).map((point) => this.project(point));
    return seen.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
  }

  ray(spot: Vector2): Ray {
    const at = (depth: number): Vector3 => new Vector3((spot.x / this.width) * 2 - 1, 1 - (spot.y / this.height) * 2, depth).applyMatrix4(this.toWorld);
    const origin = at(0);
    return new Ray(origin, at(0.9).sub(origin).normalize());
  }

  /** Gives the point under a spot that is as far from the camera as `near` is. */
  pointBeside(near: Xyz, spot: Vector2): Vector3 {
    const ahead = this.ray(new Vector2(this.width / 2, this.height / 2)).direction;
    const plane = new Plane().setFromNormalAndCoplanarPoint(ahead, new Vector3(...near));
    return this.ray(spot).intersectPlane(plane, new Vector3()) ?? new Vector3(...near);
  }

  /** Gives the metres that one pixel spans at a point. */
  metresAPixel(at: Xyz): number {
    return this.pointBeside(at, this.project(at).add(new Vector2(1, 0))).distanceTo(new Vector3(...at));
  }
}
