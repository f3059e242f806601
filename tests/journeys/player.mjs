// Plays the game with real input events, on a clock that the test turns.
import { settled } from "../../scripts/lib/site.mjs";

/**
 * Runs in the page. Once `turnClock` has been called, time and frames come only from it. The software GPU is spared
 * every frame but those asked for with `paint`.
 */
export function manualClock() {
  const [realNow, realFrame] = [performance.now.bind(performance), window.requestAnimationFrame.bind(window)];
  let [now, waiting] = [null, []];
  performance.now = () => now ?? realNow();
  // A new game takes its seed from this.
  Math.random = () => 0.5;
  window.requestAnimationFrame = (callback) => (now === null ? realFrame(callback) : waiting.push(callback));
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() });
  const submit = window.GPUQueue.prototype.submit;
  window.GPUQueue.prototype.submit = function (work) {
    if (window.paints) submit.call(this, work);
  };
  // Figures are built by a worker, in real time. The clock waits for it, so that no test depends on its speed.
  const meshJobs = new Set();
  window.Worker = class extends window.Worker {
    constructor(script, options) {
      super(script, options);
      this.isMesher = script.includes("mesher");
      if (!this.isMesher) return;
      meshJobs.add("start-up");
      this.addEventListener("message", ({ data: [word, job] }) => {
        if (word === "ready") meshJobs.delete("start-up");
        if (word === "end") meshJobs.delete(job);
      });
    }
    postMessage(message) {
      if (this.isMesher && message[0] === "start") meshJobs.add(message[1]);
      super.postMessage(message);
    }
  };
  window.turnClock = async (ms, draws = true) => {
    if (now === null) {
      now = Math.ceil(realNow());
      await new Promise((resolve) => realFrame(() => realFrame(resolve)));
    }
    while (meshJobs.size > 0) await new Promise((resolve) => setTimeout(resolve, 10));
    now += ms;
    if (!draws) return;
    waiting.splice(0).forEach((callback) => callback(now));
    await new Promise(window.paints ? realFrame : (resolve) => setTimeout(resolve));
  };
}

export const game = (page) => page.evaluate(() => window.menagerie.game());

/** One frame, so many milliseconds after the last. */
export const frame = (page, ms = 0) => page.evaluate((ms) => window.turnClock(ms), ms);

export async function paint(page) {
  await page.evaluate(async () => {
    window.paints = true;
    await window.turnClock(0);
    window.paints = false;
  });
}

/** Runs frames until the game's state passes a test. */
export async function until(page, test, ms = 240) {
  for (let frames = 0; frames < 2000; frames++) {
    const state = await game(page);
    if (state && test(state)) return state;
    await frame(page, ms);
  }
  throw new Error(`it never happened: ${test}`);
}

/** Runs frames, of which the last falls exactly on a time of the game's. */
export async function runTo(page, t_ms) {
  for (let left; (left = t_ms - (await game(page)).t_ms) > 0; ) await frame(page, Math.min(left, 100));
}

/** Runs frames of this length up to a time of the game's, and does `press` between two of them at exactly that time. */
export async function pressAt(page, t_ms, press, frame_ms = 240) {
  let left = t_ms - (await game(page)).t_ms;
  for (; left > frame_ms; left -= frame_ms) await frame(page, frame_ms);
  await page.evaluate((ms) => window.turnClock(ms, false), left);
  await press();
  await frame(page, frame_ms - left);
}

/** The moment in which a player looks at what has changed, so that the next press is a fresh one. */
export const think = (page) => frame(page, 340);

/** Two quick presses on the middle of something: by mouse, by `touch`, or with `key` by its digit. */
export async function doubleTap(page, locator, { gap_ms = 200, draws = true, touch = false, key = false } = {}) {
  await locator.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
  const { x, y, width, height } = await locator.boundingBox();
  const digit = key && (await locator.getAttribute("data-digit"));
  for (const slip of [0, 3]) {
    if (digit) await page.keyboard.press(digit);
    else if (touch) await page.touchscreen.tap(x + width / 2 + slip, y + height / 2);
    else await page.mouse.click(x + width / 2 + slip, y + height / 2);
    await page.evaluate(([ms, draws]) => window.turnClock(ms / 2, draws).then(() => window.turnClock(ms / 2, draws)), [gap_ms, draws]);
  }
  await frame(page);
}

/** The texts of the saves that are not in the bin, oldest first. */
export const storedSaves = (page) =>
  page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("menagerie.save.")).sort().map(([, text]) => text));

/** Stores these saves, and presses Continue on a fresh title screen. */
export async function resumeSaves(page, mode, ...texts) {
  await page.evaluate(([mode, texts]) => texts.forEach((text, at) => localStorage.setItem(`menagerie.save.${mode}.${at}`, text)), [mode, texts]);
  await page.goto(page.url().replace(/[?#].*/, ""));
  await settled(page);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.locator(".standing, .dock, .sheet").first().waitFor();
  await think(page);
}

/** A key, and the frames that act on it. */
export async function key(page, name) {
  await page.keyboard.press(name);
  await frame(page);
  await frame(page);
}

/** Fights to the end of the battle. `order` gives each order, and `press` is done at each mark. */
export async function fight(page, order, press) {
  for (;;) {
    const state = await until(page, (next) => !next.in_battle || next.standing !== "playing" || next.is_choosing || (next.sweep_ms ?? next.ring_ms) >= next.t_ms);
    if (!state.in_battle || state.standing !== "playing") return state;
    if (state.is_choosing) await think(page).then(order);
    else await pressAt(page, state.sweep_ms ?? state.ring_ms, press);
    await frame(page);
  }
}

/** Clicks a button, and runs the frames that act on it. */
export async function press(page, name) {
  await frame(page);
  const { x, y, width, height } = await page.getByRole("button", { name, exact: true }).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await frame(page);
  await frame(page);
}

/** From the title screen, with one of the three heroes who are chosen at first. */
export async function beginAlone(page, hero) {
  await page.getByRole("button", { name: "Play" }).click();
  for (const name of ["Warden", "Ranger", "Arcanist"].filter((other) => other !== hero)) await page.getByRole("button", { name }).click();
  await page.getByRole("button", { name: "Descend" }).click();
  await page.locator(".dock").waitFor();
  await frame(page);
}

/** By keys, north or south first if it is nearly level and otherwise across first, until it is there or in a battle. */
export async function walkTo(page, place) {
  const level = Math.abs(place[1] - (await game(page)).position[1]) < 5;
  for (const axis of level ? [1, 0] : [0, 1]) {
    const way = Math.sign(place[axis] - (await game(page)).position[axis]);
    const name = ["ad", "ws"][axis][way > 0 ? 1 : 0];
    await page.keyboard.down(name);
    await frame(page);
    await until(page, (state) => state.in_battle || (place[axis] - state.position[axis]) * way < 0.3, 120);
    await page.keyboard.up(name);
  }
}

/** Runs frames until something is on screen, and gives its text. */
export async function shown(page, selector) {
  for (let frames = 0; frames < 200 && !(await page.locator(selector).isVisible()); frames++) await frame(page, 100);
  return page.locator(selector).innerText({ timeout: 1000 });
}
