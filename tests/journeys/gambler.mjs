// Gives the commands of Gambit's bot with real input events.
import { frame, game, key, press, shown, think } from "./player.mjs";

/** Playwright's own click waits for animation frames, which only the test gives. */
export async function click(page, locator, touch = (x, y) => page.mouse.click(x, y)) {
  await page.evaluate(() => window.turnClock(340, false));
  const { x, y, width, height } = await locator.boundingBox();
  await touch(x + width / 2, y + height / 2);
  await frame(page);
  await frame(page);
}

/** Gives one of the bot's commands as a player would. */
export async function obey(page, order) {
  const [verb, detail] = typeof order === "string" ? [order] : Object.entries(order)[0];
  await shown(page, ".standing");
  if (verb !== "next") await think(page);
  if (verb === "go") return click(page, page.locator(`[data-lane="${detail}"]`));
  if (verb === "leave") return press(page, /^(Leave|Move on|Take none|Throw it away)$/);
  if (verb === "forge") return click(page, page.locator(".sides > *").nth(detail.die * 6 + detail.side - 1));
  if (verb === "use") {
    const charm = page.locator(".charms > *").nth(detail.charm);
    await click(page, charm);
    if (await page.getByText("Press it again").count()) await click(page, charm);
    if (await page.getByText("Choose a die.").count()) await key(page, `${detail.die + 1}`);
    if (await page.getByText("Choose its face.").count()) await think(page).then(() => key(page, `${detail.face}`));
    return;
  }
  while (verb === "score" && (await game(page)).target !== detail) await key(page, "e");
  await page.keyboard.press({ reroll: "r", score: "f", next: "f" }[verb] ?? `${detail + 1}`);
  await frame(page);
  while ((await game(page)).is_tallying) await frame(page, 130);
}
