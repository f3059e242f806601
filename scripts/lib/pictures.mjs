// Takes the site's and the manual's pictures from the built site.
// Usage: pictures.mjs PART...   The parts are portraits, covers, scenes, balance, studio, together and film.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import sharp from "sharp";
import { click, idle, openZoneEditor, pressTile, turnTo } from "../../tests/journeys/maker.mjs";
import { frame, game, key, paint, press, think, until } from "../../tests/journeys/player.mjs";
import { SCENES, SCREENS, stageScene } from "./scenes.mjs";
import { ROOT, launch, loadPortraits, picture, serve, settled } from "./site.mjs";

const PORTRAIT_PIXELS = 112;
const HIGH = "quality=high";
const COVERS = {
  descent: { scene: "descent-boss", left: 350, top: 140, width: 560 },
  delve: { scene: "delve-fight", left: 510, top: 60, width: 420 },
  gambit: { scene: "gambit-boss", left: 370, top: 60, width: 540 },
};
/** The desktop scenes that the manual also shows alone. */
const ILLUSTRATIONS = { viewer: "viewer", "descent-fight": "descent", "delve-fight": "delve", "gambit-boss": "gambit" };
const FILM = { link: "play=descent&encounter=mortuary-chapel&party=3&seed=3", frames: 130, frameMs: 70, width: 768 };

const [site, browser] = await Promise.all([serve(), launch()]);
const screenshot = (page) => page.screenshot({ timeout: 120_000 });

async function save(image, path, options) {
  await image.webp({ effort: 6, ...options }).toFile(join(ROOT, path));
  console.log(path);
}

/** Each monster and hero gets a portrait, and a card in the sheet of them all. */
async function portraits() {
  const page = await browser.newPage({ viewport: { width: 448, height: 448 }, serviceWorkers: "block" });
  await page.goto(`${site.url}?t=0&ui=0`);
  await settled(page);
  const cards = [];
  for (const folder of ["monsters", "heroes"]) {
    for (const id of readdirSync(join(ROOT, "assets", folder)).map((file) => basename(file, ".json"))) {
      const shot = (fixture) => picture(page, `monster=${id}&fixture=${fixture}&camera=close&hero=0&effects=0&ui=0&${HIGH}`);
      const portrait = await shot("state.idle.start");
      await save(sharp(portrait).resize(PORTRAIT_PIXELS), `web/portraits/${id}.webp`, { quality: 72 });
      const name = (await page.title()).split(" · ")[0];
      // An ambusher's idle is its disguise.
      const hides = readFileSync(join(ROOT, "assets", folder, `${id}.json`), "utf8").includes('"ambush"');
      const png = hides ? await shot("state.windup.end") : portrait;
      cards.push({ name, base64: png.toString("base64") });
    }
  }
  await page.setViewportSize({ width: 1920, height: 100 });
  await page.evaluate(async (cards) => {
    const sheet = document.createElement("div");
    sheet.style = "display: flex; flex-wrap: wrap; justify-content: center";
    document.body.style = "height: auto; overflow: visible";
    document.body.replaceChildren(sheet);
    for (const { name, base64 } of cards) {
      const image = Object.assign(new Image(174, 174), { src: `data:image/png;base64,${base64}` });
      const card = sheet.appendChild(document.createElement("div"));
      card.style = "width: 174px; padding-bottom: 8px; color: #f0c064; font: 600 17px Grenze; text-align: center";
      card.append(image, name);
      await image.decode();
    }
    await document.fonts.ready;
  }, cards);
  await save(sharp(await page.screenshot({ fullPage: true })), "docs/bestiary.webp", { quality: 82 });
  await page.close();
}

/** The title screen shows each game as the middle of one of its scenes, without the panels. */
async function covers() {
  for (const [id, { scene, left, top, width }] of Object.entries(COVERS)) {
    const page = await stageScene(browser, site.url, SCENES[scene], SCREENS.desktop, HIGH);
    await page.addStyleTag({ content: "#game { opacity: 0; }" });
    const middle = sharp(await screenshot(page)).extract({ left, top, width, height: width * 0.75 });
    await save(middle.resize(420), `web/covers/${id}.webp`, { quality: 82 });
    await page.close();
  }
}

/** Each screen gets one sheet of the twelve scenes. If MENAGERIE_SHOTS names a folder, each scene is kept there too. */
async function scenes() {
  for (const [screenName, screen] of Object.entries(SCREENS)) {
    const tiles = [];
    for (const [name, scene] of Object.entries(SCENES)) {
      const page = await stageScene(browser, site.url, scene, screen, HIGH);
      const png = await screenshot(page);
      await page.close();
      tiles.push(png);
      if (screenName === "desktop" && name in ILLUSTRATIONS) await save(sharp(png), `docs/${ILLUSTRATIONS[name]}.webp`, { quality: 88 });
      if (process.env.MENAGERIE_SHOTS) {
        mkdirSync(process.env.MENAGERIE_SHOTS, { recursive: true });
        writeFileSync(join(process.env.MENAGERIE_SHOTS, `${screenName}-${name}.png`), png);
      }
    }
    const sheet = await sharp(tiles, { join: { across: screenName === "upright" ? 6 : 3, shim: 12 } }).png().toBuffer();
    await save(sharp(sheet).resize(2400), `docs/scenes-${screenName}.webp`, { quality: 76 });
  }
}

async function balance() {
  const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, deviceScaleFactor: 1.5, serviceWorkers: "block" });
  await page.goto(`${site.url}?monster=crypt-tyrant&fixture=attack.verdict.startup.end&tab=balance&${HIGH}`);
  await page.locator("progress[data-done=true]").waitFor({ state: "attached", timeout: 300_000 });
  await loadPortraits(page);
  await save(sharp(await screenshot(page)), "docs/balance.webp", { quality: 85 });
  await page.close();
}

async function studio() {
  const page = await browser.newPage({ viewport: { width: 1360, height: 800 }, serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.goto(`${site.url}?monster=goblin&t=0&camera=close&hero=0&tab=edit&${HIGH}`);
  await turnTo(page, "attacks");
  await click(page, "Add attack");
  await turnTo(page, "pose");
  await click(page, "arm-l");
  await page.locator(".verdict[data-verdict=conforms]").waitFor();
  await save(sharp(await screenshot(page)), "docs/studio.webp", { quality: 85 });

  await openZoneEditor(page, `${site.url}zones.html?quality=low&dpr=1`);
  await page.getByRole("combobox", { name: "Monster to place" }).selectOption("bell-ringer");
  await pressTile(page, 6, 2);
  await page.getByRole("combobox", { name: "Monster to place" }).selectOption("rat");
  await click(page, "Spawn");
  for (const column of [1, 11]) await pressTile(page, column, 1);
  await click(page, "Chest");
  await pressTile(page, 3, 8);
  await click(page, "Select");
  await pressTile(page, 6, 2);
  await page.locator(".picture .wave").nth(1).waitFor();
  await page.waitForTimeout(5000);
  await idle(page);
  await save(sharp(await screenshot(page)), "docs/zones.webp", { quality: 85 });
  await page.close();
}

/** A keyboard and two gamepads share a battle, and one has marked a foe. */
async function together() {
  const play = async (page) => {
    await key(page, "Escape");
    for (const name of ["Together", "On this screen"]) await think(page).then(() => press(page, name));
    await page.evaluate(() => {
      const pad = { mapping: "standard", axes: [0, 0], timestamp: 0, buttons: Array.from({ length: 16 }, (_, number) => ({ pressed: number === 4 })) };
      navigator.getGamepads = () => [pad, pad];
      dispatchEvent(new Event("gamepadconnected"));
    });
    await until(page, (state) => state.is_choosing);
    for (let frames = 0; frames < 25; frames++) await frame(page, 240);
  };
  const page = await stageScene(browser, site.url, { link: FILM.link, play }, SCREENS.desktop, HIGH);
  await save(sharp(await screenshot(page)), "docs/together.webp", { quality: 85 });
  await page.close();
}

/** Plays one frame of a fight: an order if one is awaited, and a press on any mark that falls within the frame. */
async function playFrame(page, order) {
  const { is_choosing, t_ms, sweep_ms, ring_ms } = await game(page);
  if (is_choosing && order) await key(page, order);
  const untilMark = (sweep_ms ?? ring_ms ?? Infinity) - t_ms;
  const beforePress = untilMark >= 0 && untilMark < FILM.frameMs ? untilMark : null;
  if (beforePress !== null) {
    await page.evaluate((ms) => window.turnClock(ms, false), beforePress);
    await page.keyboard.press("Space");
  }
  await frame(page, FILM.frameMs - (beforePress ?? 0));
  // The style sheet's animations run on the browser's clock, so they are turned by hand too.
  await page.evaluate((ms) => {
    for (const animation of document.getAnimations()) {
      animation.currentTime = animation.playState === "paused" ? animation.currentTime + ms : 0;
      animation.pause();
    }
  }, FILM.frameMs);
}

/** Films a stretch of a battle, which is played by keys. */
async function film() {
  const play = (page) => until(page, (state) => state.is_choosing).then(() => think(page));
  const page = await stageScene(browser, site.url, { link: FILM.link, play }, { viewport: { width: 1120, height: 630 } }, HIGH);
  const frames = [];
  for (let number = 0; number < FILM.frames; number++) {
    await playFrame(page, number % 7 === 6 ? "2" : null);
    await paint(page);
    frames.push(await sharp(await screenshot(page)).resize(FILM.width).toBuffer());
  }
  const delay = frames.map(() => FILM.frameMs);
  await save(sharp(frames, { join: { animated: true } }), "docs/play.webp", { quality: 55, effort: 4, loop: 0, delay });
  await page.close();
}

const PARTS = { portraits, covers, scenes, balance, studio, together, film };
for (const name of process.argv.slice(2)) await PARTS[name]();
await browser.close();
site.close();
