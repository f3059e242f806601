// What the studio's elements share: the selection, the tool, and what the worker last said of the stage.
import { type Edited, type Gesture, type Handle, type Look, type Monster, type Thing, isSameThing } from "./answers";
import { Refusal, type Request, ask, failures, sentenceOf } from "./desk";
import { type Stage, type Texts, readStage, readSubject, readTexts, settled, tell } from "./viewer";

export const MODES = ["monster", "shapes", "joints", "sockets", "colliders", "pose", "attacks"] as const;
export type Mode = (typeof MODES)[number];
export type Tool = "move" | "turn" | "size";

const MODE_OF: Record<Thing["kind"], Mode> = {
  shape: "shapes",
  joint: "joints",
  limb: "pose",
  socket: "sockets",
  collider: "colliders",
  contact: "attacks",
};
/** These gestures look at the meshes, which the worker is then sent afresh. */
const NEED_MESHES = ["add-part", "fit-hurt", "fit-height"];

/** What the author has chosen. */
interface Choices {
  mode: Mode;
  tool: Tool;
  selected: Thing | null;
  /** The part of the shelf that the next press on the body hangs there. */
  placing: string | null;
  mirrors: boolean;
  snaps: boolean;
  showsSkins: boolean;
}

class Session {
  choices: Choices = { mode: "monster", tool: "move", selected: null, placing: null, mirrors: false, snaps: false, showsSkins: false };
  stage: Stage | null = null;
  texts: Texts = { inHand: "", shown: "", opened: "", path: "" };
  look: Look | null = null;
  monster: Monster | null = null;
  /** Counts the changes of all of the above. */
  version = 0;
  /** The number of gestures that are not on the stage yet. */
  gesturesUnderWay = 0;

  private readonly watchers = new Set<() => void>();
  private isTicking = false;
  private isLooking = false;
  /** What `look`, `monster` and the worker's meshes were each last got for. */
  private readonly known = { look: "", monster: "", file: "", meshes: "" };
  private lastGesture: Promise<void> = Promise.resolve();

  /** Calls `watcher` in each frame, until the function that it gives back is called. */
  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    if (!this.isTicking) requestAnimationFrame(() => this.tick());
    this.isTicking = true;
    return () => this.watchers.delete(watcher);
  }

  choose(choices: Partial<Choices>): void {
    Object.assign(this.choices, choices);
    this.version += 1;
  }

  /** Selects a thing, and turns to the mode that it is edited in. */
  select(thing: Thing | null): void {
    const isPosedJoint = thing?.kind === "joint" && this.choices.mode === "pose";
    this.choose({ selected: thing, placing: null, mode: thing && !isPosedJoint ? MODE_OF[thing.kind] : this.choices.mode });
    this.mark();
  }

  /** Gives the handles that can be picked in the present mode. */
  get handles(): Handle[] {
    const { mode } = this.choices;
    return this.look?.handles.filter(({ thing }) => MODE_OF[thing.kind] === mode || (thing.kind === "joint" && mode === "pose")) ?? [];
  }

  get selected(): Handle | undefined {
    return this.look?.handles.find(({ thing }) => isSameThing(thing, this.choices.selected));
  }

  /** Gives the attack that is playing, with its index. */
  get attack(): { index: number; attack: Monster["attacks"][number] } | undefined {
    const index = this.monster?.attacks.findIndex(({ id }) => this.stage?.track === `attack.${id}`) ?? -1;
    const attack = this.monster?.attacks[index];
    return attack && { index, attack };
  }

  pause(): void {
    const stage = readStage();
    if (stage?.is_playing) tell("seek", stage.t_ms);
  }

  /** Asks the worker about the monster on the stage. `request` may name another text or frame. */
  ask<Value>(request: Request, needsMeshes = false): Promise<Value> {
    const texts = readTexts();
    const file = `${failures} ${texts.path} ${texts.opened}`;
    const meshes = `${readStage()?.boss_phase} ${texts.shown}`;
    const isNew = file !== this.known.file || (needsMeshes && meshes !== this.known.meshes);
    if (isNew) Object.assign(this.known, { file, meshes });
    return ask({ text: texts.shown, frame: readStage(), ...request }, { subject: isNew ? readSubject() : undefined });
  }

  /** Runs some work after all earlier gestures, and tells the author if it is refused. */
  inTurn(work: () => Promise<void>): Promise<void> {
    this.gesturesUnderWay += 1;
    const done = async (): Promise<void> => {
      try {
        await settled();
        const stage = readStage();
        if (!stage) throw new Refusal("choose a state, a move or a moveset to play first");
        if (stage.is_broken) throw new Refusal("the text in Source does not load; mend it, or undo");
        await work();
      } catch (error) {
        tell("refuse", sentenceOf(error));
      } finally {
        this.gesturesUnderWay -= 1;
        this.version += 1;
      }
    };
    this.lastGesture = this.lastGesture.then(done, done);
    return this.lastGesture;
  }

  /** Makes one edit, which is one step to undo. */
  apply(gesture: Gesture): Promise<void> {
    return this.inTurn(async () => {
      const before = readTexts().inHand;
      const edited = await this.ask<Edited>({ ask: "edit", gesture }, NEED_MESHES.includes(gesture.do));
      if (readTexts().inHand !== before) throw new Refusal("the text was changed meanwhile");
      tell("write", edited.text);
      await settled();
      if (edited.track) this.show(edited.track);
      if (edited.thing) this.select(edited.thing);
      else this.mark();
    });
  }

  /** Shows a track, paused at the last key of its first span. Of an attack, that is the height of its windup. */
  show(track: string): void {
    tell("track", track);
    tell("seek", 0);
    void this.inTurn(async () => {
      const { spans } = await this.ask<Look>({ ask: "look" });
      tell("seek", spans[0]?.keys.at(-1)?.t_ms ?? 0);
    });
  }

  /** Has the Rig tab mark what is selected. */
  mark(): void {
    const thing = this.choices.selected;
    const name = thing?.kind === "joint" || thing?.kind === "socket" ? `${thing.kind} ${thing.name}` : "";
    if (readStage()?.tab === "rig") tell("mark", name);
  }

  private tick(): void {
    this.isTicking = this.watchers.size > 0;
    if (!this.isTicking) return;
    requestAnimationFrame(() => this.tick());
    const [earlier, stage] = [this.stage, readStage()];
    this.stage = stage;
    if (JSON.stringify(earlier) !== JSON.stringify(stage)) this.version += 1;
    if (stage && stage.revision !== earlier?.revision) this.followViewer(stage, earlier);
    if (stage && (stage.tab === "edit" || this.choices.selected)) void this.lookAgain(stage);
    for (const watcher of this.watchers) watcher();
  }

  private followViewer(stage: Stage, earlier: Stage | null): void {
    const texts = readTexts();
    const isAnotherMonster = texts.opened !== this.texts.opened || texts.path !== this.texts.path;
    this.texts = texts;
    if (isAnotherMonster) {
      this.look = this.monster = null;
      Object.assign(this.known, { look: "", monster: "" });
      this.choose({ selected: null, placing: null });
    }
    if (stage.tab !== earlier?.tab) {
      // The Rig tab's mark would be a second one under the gizmo.
      if (stage.tab === "rig") this.mark();
      else if (stage.marked && stage.tab === "edit") tell("mark", "");
    } else if (stage.tab === "rig" && stage.marked !== earlier.marked) {
      const [, kind, name] = /^(joint|socket) (.*)$/s.exec(stage.marked ?? "") ?? [];
      if (name !== undefined) this.select({ kind: kind as "joint" | "socket", name });
      else if (["joint", "socket"].includes(this.choices.selected?.kind ?? "")) this.select(null);
    }
  }

  /** Asks where everything is, if that may have changed. While the monster plays, no handle is drawn. */
  private async lookAgain(stage: Stage): Promise<void> {
    const { selected, mode } = this.choices;
    const text = this.texts.shown;
    const arc = selected?.kind === "socket" ? selected.name : ["pose", "attacks"].includes(mode) ? this.attack?.attack.contact.socket : undefined;
    const wanted = JSON.stringify([stage.track, stage.is_playing || stage.t_ms, stage.boss_phase, stage.facing, arc]) + text;
    if (this.isLooking || wanted === this.known.look || text === "") return;
    this.isLooking = true;
    this.known.look = wanted;
    try {
      const look = await this.ask<Look>({ ask: "look", text, frame: stage, arc });
      if (this.known.monster !== text) this.monster = await this.ask<Monster>({ ask: "definition", text });
      this.known.monster = text;
      this.look = look;
    } catch (error) {
      tell("refuse", sentenceOf(error));
    } finally {
      this.isLooking = false;
      this.version += 1;
    }
  }
}

export const session = new Session();

/** An element that is drawn again whenever the session has changed. */
export abstract class SessionElement extends HTMLElement {
  private stopWatching: (() => void) | undefined;
  private drawnVersion = -1;

  connectedCallback(): void {
    this.stopWatching = session.watch(() => {
      if (!this.hasOwnChange() && this.drawnVersion === session.version) return;
      this.drawnVersion = session.version;
      this.draw();
    });
  }

  disconnectedCallback(): void {
    this.stopWatching?.();
  }

  protected hasOwnChange(): boolean {
    return false;
  }

  protected abstract draw(): void;
}
