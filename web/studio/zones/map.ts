// The map from above, on which tiles are painted and marks are placed, by pointer or by keys.
import { type TemplateResult, html, nothing, svg } from "lit-html";
import { type Place, type Survey, type Tile, type Zone, isMark, signAt } from "./answers";
import { editor } from "./editor";
import { outlines } from "./outlines";
import { paintOf, useTool } from "./tools";

/** This many tiles are shown beyond each edge. Painting there makes the map grow. */
const MARGIN = 2;
/** A tile is at least this many pixels wide. A larger map scrolls. */
const LEAST_TILE = 14;
const STEPS: Record<string, Tile> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The tiles that the pointer has gone over since it came down, and then those that are not in the file yet. */
let stroke: Tile[] = [];
let isDown = false;

function tileAt(event: PointerEvent): Tile {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform((event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse());
  return [Math.round(x), Math.round(y)];
}

function press(event: PointerEvent): void {
  if (event.button !== 0 || isDown) return;
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  [stroke, isDown] = [[tileAt(event)], true];
  editor.redraw();
}

/** A quick pointer skips tiles, so the line to it is filled in, with no gap at a corner. */
function follow(event: PointerEvent): void {
  const [column, row] = tileAt(event);
  let [x, y] = stroke.at(-1) ?? [column, row];
  while (isDown && (x !== column || y !== row)) {
    if (Math.abs(column - x) >= Math.abs(row - y)) x += Math.sign(column - x);
    else y += Math.sign(row - y);
    stroke.push([x, y]);
    editor.redraw();
  }
}

async function letGo(isCancelled: boolean): Promise<void> {
  const tiles = stroke;
  if (!isDown) return;
  isDown = false;
  if (!isCancelled) await useTool(tiles);
  if (stroke === tiles) stroke = [];
  editor.redraw();
}

function useKey(event: KeyboardEvent): void {
  const [column, row] = editor.cursor ?? [0, 0];
  const step = STEPS[event.key];
  const next: Tile = step ? [column + step[0], row + step[1]] : [column, row];
  if (event.key === "Enter" || event.key === " " || (step && event.shiftKey)) void useTool([[column, row], next]);
  else if (step) editor.cursor = next;
  else if (event.key === "Delete" && editor.selected) void editor.apply({ do: "remove-mark", sign: editor.selected });
  else return;
  event.preventDefault();
  editor.redraw();
}

const square = ([x, y]: Tile, kind: string, fill = ""): TemplateResult => svg`<rect class=${kind} x=${x - 0.5} y=${y - 0.5} width="1" height="1" fill=${fill || nothing} />`;

/** Draws each run of one sign as one rectangle. */
function row(text: string, y: number): TemplateResult[] {
  return [...text.matchAll(/(.)\1*/g)].flatMap(({ 0: run, 1: sign = "", index }) => {
    const paint = paintOf(sign);
    const glyphs = paint?.glyph ? Array.from(run, (_, offset) => svg`<text class="glyph" x=${index + offset} y=${y}>${paint.glyph}</text>`) : [];
    return [svg`<rect x=${index - 0.5} y=${y - 0.5} width=${run.length} height="1" fill=${paint?.color ?? ""} />`, ...glyphs];
  });
}

function marks(text: string, y: number): TemplateResult[] {
  return Array.from(text).flatMap((sign, x) => {
    const kind = /[a-z]/.test(sign) ? "encounter" : /[A-Z]/.test(sign) ? "chest" : /\d/.test(sign) ? "spawn" : "way-point";
    return isMark(sign) ? [svg`<g class="mark ${kind}" ?data-selected=${sign === editor.selected} transform="translate(${x} ${y})"><circle r="0.44" /><text>${sign}</text></g>`] : [];
  });
}

export function mapView(zone: Zone, survey: Survey): TemplateResult {
  const [width, height] = [Math.max(...zone.map.map(({ length }) => length)) + 2 * MARGIN, zone.map.length + 2 * MARGIN];
  const corner = -MARGIN - 0.5;
  const project = (places: Place[]): string => places.map(([x, y]) => `${x - survey.first[0]},${y - survey.first[1]}`).join(" ");
  const paint = editor.tool.length === 1 ? paintOf(editor.tool) : undefined;
  const pending = paint ? stroke.map((tile) => square(tile, "pending", paint.color)) : stroke.slice(-1).map((tile) => square(tile, "target"));
  const { cursor } = editor;
  const underCursor = cursor ? `Column ${cursor[0] + 1}, row ${cursor[1] + 1}: ${isMark(signAt(zone, cursor)) ? signAt(zone, cursor) : paintOf(signAt(zone, cursor))?.name}` : "";
  return html`<svg viewBox="${corner} ${corner} ${width} ${height}" style="min-width: ${width * LEAST_TILE}px; min-height: ${height * LEAST_TILE}px"
      tabindex="0" role="application" aria-label="Map. The arrows move, Enter uses the tool, and Shift with an arrow drags."
      @pointerdown=${press} @pointermove=${follow} @pointerup=${() => letGo(false)} @pointercancel=${() => letGo(true)} @keydown=${useKey}>
      <pattern id="tiles" x="0.5" y="0.5" width="1" height="1" patternUnits="userSpaceOnUse"><path d="M0 1V0H1" /></pattern>
      ${zone.map.map(row)}${pending}<rect x=${corner} y=${corner} width=${width} height=${height} fill="url(#tiles)" />
      ${outlines(survey, editor.selected, project)}${zone.map.map(marks)}${cursor ? square(cursor, "cursor") : nothing}
    </svg>
    <p class="spoken" aria-live="polite">${underCursor}</p>`;
}
