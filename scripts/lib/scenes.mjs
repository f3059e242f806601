// The twelve fixed scenes by which the look is judged. Each is reached by a link and real input, on a clock that is turned by hand.
import { frame, key, manualClock, paint, think, until } from "../../tests/journeys/player.mjs";
import { loadPortraits, settled } from "./site.mjs";

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 720 } },
  upright: { viewport: { width: 390, height: 664 }, deviceScaleFactor: 1.5, isMobile: true, hasTouch: true },
  sideways: { viewport: { width: 740, height: 340 }, deviceScaleFactor: 1.5, isMobile: true, hasTouch: true },
};

const untilChoosing = (page) => until(page, (state) => state.is_choosing);

async function wait(page, ms) {
  for (let left = ms; left > 0; left -= 200) await frame(page, 200);
}

async function pressInTurn(page, keys, pauseMs = 400) {
  for (const name of keys) {
    await think(page);
    await key(page, name);
    await wait(page, pauseMs);
  }
}

async function openLobby(page) {
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.locator(".lobby").waitFor();
}

export const SCENES = {
  title: { link: "" },
  viewer: { link: "monster=ghoul&fixture=attack.rake.startup.mid&camera=-36,12,4.7&pan=-0.4,0.28,-0.25", isFrozen: true },
  lobby: { link: "", play: openLobby },
  "descent-walk": { link: "play=descent&party=3&seed=3", play: (page) => wait(page, 4000) },
  "descent-fight": { link: "play=descent&encounter=mortuary-chapel&party=3&seed=3", play: untilChoosing },
  "descent-boss": { link: "play=descent&encounter=throne&party=3&seed=3", play: untilChoosing },
  "descent-party": { link: "play=descent&party=3&seed=3", play: (page) => pressInTurn(page, "p") },
  "delve-walk": { link: "play=delve&seed=5", play: (page) => pressInTurn(page, "x").then(() => until(page, (state) => !state.is_travelling)) },
  "delve-fight": { link: "play=delve&encounter=troll&seed=5", play: (page) => pressInTurn(page, "fff") },
  "gambit-map": { link: "play=gambit&seed=4" },
  "gambit-fight": { link: "play=gambit&seed=4", play: (page) => pressInTurn(page, "113", 800) },
  "gambit-boss": { link: "play=gambit&encounter=croupier&seed=4", play: (page) => pressInTurn(page, "12") },
};

/** Opens a scene, and brings it to rest. `settings` are added to its link. */
export async function stageScene(browser, url, { link, play, isFrozen }, screen, settings) {
  const page = await browser.newPage({ ...screen, serviceWorkers: "block" });
  if (!isFrozen) await page.addInitScript(manualClock);
  await page.goto(`${url}?${link}&${settings}`);
  await settled(page);
  if (isFrozen) {
    if (await page.locator(".gallery").isVisible()) await loadPortraits(page);
  } else {
    if (link) await until(page, () => true);
    await play?.(page);
    while ((await page.locator("html").getAttribute("data-state")) === "loading") await frame(page);
    await wait(page, 2000);
    await paint(page);
  }
  await page.evaluate(async () => {
    await document.fonts.ready;
    await Promise.allSettled([...document.images].filter((image) => image.checkVisibility()).map((image) => image.decode()));
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
  });
  return page;
}
