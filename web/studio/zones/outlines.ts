// Draws what each encounter sees, the ways that are walked, and the time of each wave, over the map or the picture.
import { type TemplateResult, nothing, svg } from "lit-html";
import type { Place, Survey } from "./answers";

/** `project` takes places to an SVG element's `points`, and leaves out any that cannot be seen. */
export function outlines({ sights, ways }: Survey, selected: string | undefined, project: (places: Place[]) => string): TemplateResult {
  const seen = sights.map(({ sign, points }) => svg`<polygon class="sight" ?data-selected=${sign === selected} points=${project(points)} />`);
  const walked = ways.map(({ sign, points, wave_seconds }) => {
    const [x, y] = project(points.slice(0, 1)).split(",");
    const time = wave_seconds === null || !y ? nothing : svg`<text class="wave" x=${x} y=${y} dy="-1.3em">wave ${Math.round(wave_seconds)} s</text>`;
    return svg`<polyline class=${wave_seconds === null ? "way" : "way spawn"} ?data-selected=${sign === selected} points=${project(points)} />${time}`;
  });
  return svg`${seen}${walked}`;
}
