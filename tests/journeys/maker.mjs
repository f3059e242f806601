// Works the studio and the zone editor by pointer alone. The journeys, a benchmark and the manual's pictures share it.
import { frames } from "./harness.mjs";

/** Waits until the studio or the zone editor has done all that it was asked. */
export async function idle(page) {
  await frames(page);
  await page.locator("menagerie-studio[aria-busy=false], .editor[aria-busy=false]").waitFor({ state: "attached" });
  await frames(page);
}

export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await idle(page);
}

export async function turnTo(page, mode) {
  await page.getByRole("navigation", { name: "What to edit" }).getByRole("button", { name: mode }).click();
  await idle(page);
}

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, by, steps = 4) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x + by.x, from.y + by.y, { steps });
  await page.mouse.up();
  await idle(page);
}

/** The dot on the stage that has this label. */
export const dot = (page, label) => page.locator(`.dot[data-label="${label}"]`);

/** The text of the monster that is on the stage. */
export const shownText = (page) => page.evaluate(() => window.menagerie.studio("texts")[1]);

/** Gives the place on the screen of a tile of the zone editor's map. */
export const tile = (page, column, row) =>
  page.locator(".map svg").evaluate((map, [column, row]) => new DOMPoint(column, row).matrixTransform(map.getScreenCTM()).toJSON(), [column, row]);

export async function pressTile(page, column, row) {
  await page.locator(".map").scrollIntoViewIfNeeded();
  const { x, y } = await tile(page, column, row);
  await page.mouse.click(x, y);
  await idle(page);
}

export async function openZoneEditor(page, address) {
  await page.goto(address);
  await page.locator(".map svg").waitFor();
  await idle(page);
}
