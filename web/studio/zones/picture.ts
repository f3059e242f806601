// The zone in 3D. It is the game itself in a frame, which stands still to be looked at, or is played.
import { nothing, render } from "lit-html";
import { Camera } from "../camera";
import { Refusal, askForFiles } from "../desk";
import { type Place, type Tile, isMark, signAt } from "./answers";
import type { Dungeon } from "./drafts";
import { editor } from "./editor";
import { outlines } from "./outlines";

/** The picture is made again once the zone has been left alone for this long. */
const REST_MS = 350;
/** The camera looks down by these degrees. */
const PITCH = 58;
/** A map of up to this many rows is shown whole. A larger one is shown around the cursor. */
const ROWS_IN_VIEW = 14;
/** The signs of the tiles that a party can stand on. */
const FLOORS = ".,~_";
/** The parameters of the editor's own address that the game is given too. */
const PASSED_ON = ["backend", "quality", "dpr", "shadows"];

class Picture {
  readonly frame = Object.assign(document.createElement("iframe"), { title: "The zone in 3D" });
  readonly overlay = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  isPlaying = false;

  private rest: number | undefined;
  private packAddress = "";
  private drawn: unknown[] = [];
  private camera: Camera | undefined;

  /** Shows the zone as it now is, around the cursor. */
  lookAgain(): void {
    clearTimeout(this.rest);
    const { survey, cursor } = editor;
    if (this.isPlaying || !survey?.zone || survey.remarks.some(({ is_problem }) => is_problem)) return;
    const { map } = survey.zone;
    const isLarge = map.length > ROWS_IN_VIEW || map.some(({ length }) => length > 2 * ROWS_IN_VIEW);
    const [x, z] = cursor && isLarge ? [cursor[0] + survey.first[0], cursor[1] + survey.first[1]] : [0, 0];
    const distance = 6 + (isLarge ? ROWS_IN_VIEW : Math.max(map.length, ...map.map(({ length }) => length / 2)));
    const show = (): Promise<void> => this.show(editor.dungeon, `trial=look&camera=0,${PITCH},${distance}&pan=${x},0,${z}`);
    this.rest = setTimeout(() => void editor.inTurn(show), REST_MS);
  }

  /** Plays the zone from a tile, or else from its start. Nothing of it is saved. */
  async play(from?: Tile): Promise<void> {
    const problem = editor.survey?.remarks.find(({ is_problem }) => is_problem);
    if (problem) throw new Refusal(`It cannot be played: ${problem.text}.`);
    const sign = from && editor.zone ? signAt(editor.zone, from) : "@";
    if (sign !== "@" && (isMark(sign) || !FLOORS.includes(sign))) throw new Refusal("Press on bare floor, to play from there.");
    const dungeon = sign === "@" ? editor.dungeon : await editor.edited({ do: "move-mark", sign: "@", tile: from });
    clearTimeout(this.rest);
    this.isPlaying = true;
    editor.redraw();
    await this.show(dungeon, "trial=play");
    this.frame.focus();
  }

  stop(): void {
    this.isPlaying = false;
    this.lookAgain();
    editor.redraw();
  }

  /** Keeps the outlines over the floor, as the camera moves. Call it in each frame. */
  drawOverlay(): void {
    const page = this.frame.contentWindow;
    const { survey, selected } = editor;
    const isShown = !this.isPlaying && page?.document.documentElement?.dataset.state === "ready";
    const camera = isShown ? new Camera(page, this.frame.clientWidth, this.frame.clientHeight) : undefined;
    const isSame = (camera?.equals(this.camera) ?? !this.camera) && this.drawn[0] === survey && this.drawn[1] === selected;
    if (isSame) return;
    [this.camera, this.drawn] = [camera, [survey, selected]];
    const project = (places: Place[]): string => camera?.outline(places.map(([x, z]) => [x, 0.05, z])) ?? "";
    render(camera && survey ? outlines(survey, selected, project) : nothing, this.overlay);
  }

  private async show({ files }: Dungeon, parameters: string): Promise<void> {
    const { files: made } = await askForFiles({ ask: "pack", paths: [editor.path], is_plain: true }, { files });
    URL.revokeObjectURL(this.packAddress);
    this.packAddress = URL.createObjectURL(new Blob([...made.values()]));
    const query = new URLSearchParams([...new URLSearchParams(location.search)].filter(([key]) => PASSED_ON.includes(key)));
    const link = `?play=descent&seed=1&${parameters}&src=${encodeURIComponent(this.packAddress)}&${query}`;
    const game = this.frame.contentWindow?.menagerie;
    // The game itself shows why it has refused a zone.
    if (game) game.navigate(link).catch(() => undefined);
    else this.frame.contentWindow?.location.replace(new URL(`./${link}`, location.href));
  }
}

export const picture = new Picture();
