// Drags a gizmo round and round, and counts the page's frames and the new versions of the monster that reach the stage.
import { click, idle, middleOf, turnTo } from "../../../tests/journeys/maker.mjs";
import { launch, serve, settled } from "../site.mjs";

const DRAG_MS = 4000;
const DRAGS = {
  "The goblin's hand": { monster: "goblin", mode: "pose", thing: "arm-l" },
  "The tyrant's hand": { monster: "crypt-tyrant", mode: "pose", thing: "arm-l" },
  "A part of the goblin": { monster: "goblin", mode: "shapes", thing: "cleaver on hand-r" },
};

/** Runs in the page. It moves the pointer once in each frame, as a browser does. */
async function circle([{ x, y }, duration_ms]) {
  const gizmos = document.querySelector("menagerie-gizmos");
  const began = performance.now();
  let [frames, versions, lastText] = [0, 0, ""];
  for (let now = began; now - began < duration_ms; now = performance.now()) {
    const angle = (now - began) / 200;
    gizmos.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX: x + 30 * Math.cos(angle), clientY: y + 30 * Math.sin(angle) }));
    await new Promise(requestAnimationFrame);
    const text = window.menagerie.studio("texts")[1];
    frames += 1;
    versions += text === lastText ? 0 : 1;
    lastText = text;
  }
  const aSecond = (count) => Math.round((count * 1000) / duration_ms);
  return { "frames a second": aSecond(frames), "versions a second": aSecond(versions) };
}

const [site, browser] = await Promise.all([serve(), launch()]);
const rows = {};
for (const [name, { monster, mode, thing }] of Object.entries(DRAGS)) {
  const page = await browser.newPage({ viewport: { width: 900, height: 600 }, serviceWorkers: "block" });
  // The software GPU would take both cores, so it is given nothing to draw.
  await page.addInitScript(() => (window.GPUQueue.prototype.submit = () => undefined));
  await page.goto(`${site.url}?monster=${monster}&track=state.idle&t=500&camera=close&hero=0&tab=edit&backend=webgpu&dpr=0.25`);
  await settled(page);
  await page.locator(".verdict[data-verdict=conforms]").waitFor({ timeout: 60_000 });
  await idle(page);
  await turnTo(page, mode);
  await click(page, thing);
  const middle = await middleOf(page.locator('.grip[data-axis="all"] rect'));
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.down();
  await page.mouse.move(middle.x + 30, middle.y);
  rows[name] = await page.evaluate(circle, [middle, DRAG_MS]);
  await page.close();
}
console.table(rows);
await browser.close();
site.close();
