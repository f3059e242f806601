// Several people play Descent together, in real time, through hosts and proxies that each test starts on loopback.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FLAGS, ROOT, launch, settled } from "../../scripts/lib/site.mjs";
import { harness } from "./harness.mjs";
import { game } from "./player.mjs";

/** These names lead to loopback, so that a page is neither local nor, over plain HTTP, secure. */
const NAMES = ["--host-resolver-rules=MAP games.example 127.0.0.1"];
const site = harness([...FLAGS.gpu, ...NAMES]);

/** Runs in the page. The software GPU could not keep up with real time, so it is given no work. */
function unpainted() {
  if (window.GPUQueue) window.GPUQueue.prototype.submit = () => {};
}

const LIGHT = { viewport: { width: 800, height: 500 }, init: unpainted };

function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "menagerie-"));
  t.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

async function startHost(t, { port = 0, rooms, flags = [] } = {}) {
  const dist = process.env.MENAGERIE_SITE ?? join(ROOT, "dist");
  let child;
  t.after(() => child.kill());
  rooms ??= temporaryFolder(t);
  child = spawn(process.env.MENAGERIE, ["host", "--site", dist, "--port", `${port}`, "--rooms", rooms, "--json", ...flags]);
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  return { url, rooms, port: Number(new URL(url).port), kill: () => child.kill("SIGKILL") && once(child, "exit") };
}

const when = (page, test) => page.waitForFunction(`(game => game && (${test})(game))(window.menagerie.game())`, null, { timeout: 90_000 });

/** Clicks as someone would who has looked first. */
async function click(page, name) {
  const button = page.getByRole("button", { name }).or(page.getByRole("link", { name }));
  await button.waitFor();
  await sleep(400);
  await button.click();
}

async function invitation(page) {
  await when(page, (game) => game.room);
  return page.getByLabel("Invitation").inputValue();
}

/** Waits until the pages have confirmed the same commands, and checks that their games were then the same. */
async function assertAgreed(pages) {
  for (let tries = 0; tries < 200; tries++) {
    const rooms = await Promise.all(pages.map(async (page) => (await game(page)).room));
    if (rooms.every((room) => room.sequence === rooms[0].sequence && room.sequence > 0)) {
      return assert.equal(new Set(rooms.map((room) => room.hash)).size, 1);
    }
    await sleep(100);
  }
  assert.fail("the pages never reached one sequence number");
}

/** Strikes and answers by the keyboard until the fight ends, and gives how it did. */
async function fight(page) {
  for (;;) {
    const state = await game(page);
    if (state.standing !== "playing") return state.standing;
    const left_ms = (state.ring_ms ?? state.sweep_ms ?? Infinity) - state.t_ms;
    await sleep(state.is_choosing ? 400 : Math.min(Math.max(left_ms - 15, 0), 150));
    if (state.is_choosing) await page.keyboard.press("1");
    else if (left_ms < 165) await page.keyboard.press(state.ring_answer === "jump" ? "w" : "Space");
  }
}

/** Starts a proxy that holds each lot of bytes for the delay, and up to a quarter more or less. Gives its port. */
async function delayingProxy(t, port, delay_ms) {
  const pass = (from, to) => {
    let queue = Promise.resolve();
    from.setNoDelay(true).on("error", () => {}).on("close", () => queue.then(() => to.destroy()));
    from.on("data", (bytes) => {
      const due = sleep(delay_ms * (0.75 + Math.random() / 2));
      queue = queue.then(() => due).then(() => to.write(bytes));
    });
  };
  const proxy = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    pass(near, far);
    pass(far, near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  return proxy.address().port;
}

test("a friend joins by the invitation, and both play on after a reload and a killed host", async (t) => {
  const host = await startHost(t);
  const first = await site.open(host.url, LIGHT);
  for (const name of [/^Play/, "Together", "Online"]) await click(first, name);
  const second = await site.open(await invitation(first), LIGHT);
  await second.getByLabel("Your name").pressSequentially("<b>Wasp 1</b>");
  await first.getByText("<b>Wasp 1</b>").waitFor();
  await click(first, "Start with 2 players");
  await when(second, (game) => game.heroes[1]?.is_away === false);
  const start = (await game(second)).position;
  await second.keyboard.down("w");
  await when(first, `(game) => game.heroes[1].position[1] < ${start[1]} - 1`);
  await second.keyboard.up("w");
  await assertAgreed([first, second]);

  await second.reload();
  await settled(second);
  await when(second, (game) => game.room?.you === 1 && game.heroes[1]?.is_away === false);
  await host.kill();
  await first.getByText("The host is out of reach").waitFor();
  await startHost(t, host);
  await first.getByText("The host is out of reach").waitFor({ state: "hidden" });
  await when(first, (game) => game.room?.players.every((player) => player.is_connected));
  await assertAgreed([first, second]);
});

test("long: three browsers win a fight and a boss together, with equal hashes", async (t) => {
  const host = await startHost(t);
  const browsers = [await launch(), await launch(), await launch()];
  t.after(() => Promise.all(browsers.map((browser) => browser.close())));
  const pages = await Promise.all(browsers.map((browser) => browser.newPage({ viewport: LIGHT.viewport })));
  await Promise.all(pages.map((page) => page.addInitScript(unpainted)));
  for (const link of ["encounter=den&level=6", "encounter=crypt-tyrant&level=20&difficulty=1"]) {
    await pages[0].goto(`${host.url}?play=descent&seed=1&room=new&${link}`);
    await settled(pages[0]);
    const address = await invitation(pages[0]);
    for (const page of pages.slice(1)) await page.goto(address).then(() => settled(page));
    await click(pages[0], "Start with 3 players");
    await Promise.all(pages.map((page) => when(page, (game) => game.room?.has_begun)));
    assert.deepEqual(await Promise.all(pages.map(fight)), ["victorious", "victorious", "victorious"]);
    await sleep(1500);
    await assertAgreed(pages);
    assert.equal(new Set(await Promise.all(pages.map(async (page) => (await game(page)).hash))).size, 1);
  }
});

test("long: a static copy is pointed at a host through a slow proxy, and a press has the same grade at any lag", async (t) => {
  const host = await startHost(t);
  for (const delay_ms of [0, 150, 400]) {
    const port = await delayingProxy(t, host.port, delay_ms);
    const page = await site.open(`play=descent&encounter=rat&level=12&seed=1&room=new&host=127.0.0.1:${port}`, LIGHT);
    await click(page, "Start alone");
    const verdicts = [];
    for (const error_ms of [0, 130, -400]) {
      // Each is the first blow of its go, since the next of a chain follows too soon.
      do {
        await when(page, (game) => game.is_choosing);
        await page.locator(".grade").waitFor({ state: "detached" });
        await click(page, "Guard");
        await when(page, (game) => game.is_choosing || game.ring_ms);
      } while (!(await game(page)).ring_ms);
      // The key goes down between two frames, at its time by the ring of the last.
      await page.evaluate(async (error_ms) => {
        for (;;) {
          const frame_ms = await new Promise(requestAnimationFrame);
          const { ring_ms, t_ms } = window.menagerie.game();
          if (t_ms < ring_ms + error_ms) continue;
          for (const type of ["keydown", "keyup"]) {
            const event = new KeyboardEvent(type, { code: "Space", key: " ", bubbles: true });
            document.body.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: frame_ms - (t_ms - ring_ms - error_ms) }));
          }
          return;
        }
      }, error_ms);
      verdicts.push(await page.locator(".grade").evaluate((grade) => grade.firstChild.textContent));
    }
    assert.deepEqual(verdicts, ["Perfect parry", "Dodge", "Hit"], `at ${delay_ms} ms`);
    await page.close();
  }
});

test("long: a page that is not secure plays too, but only if the host has been told of its site", async (t) => {
  const page = await site.open(`${site.url.replace(/127\.0\.0\.1|localhost/, "games.example")}?room=new`, LIGHT);
  assert.equal(await page.evaluate(() => window.isSecureContext), false);
  const origin = new URL(page.url()).origin;
  for (const flags of [[], ["--origin", origin]]) {
    await page.getByText(`--origin ${origin}`).waitFor();
    await page.getByLabel("Host", { exact: true }).fill((await startHost(t, { flags })).url);
    await page.keyboard.press("Enter");
    await sleep(2000);
    assert.equal((await game(page)).room !== null, flags.length > 0);
  }
  assert.match(await invitation(page), /host=http.*room=\w{20}$/);
});

test("long: nginx takes each room's guests to its own host, over TLS", async (t) => {
  const folder = temporaryFolder(t);
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();
  const origin = `https://games.example:${port}`;
  const [a, b] = await Promise.all(["a", "b"].map((name) => startHost(t, { flags: ["--name", name, "--origin", origin] })));
  const key = ["-newkey", "rsa:2048", "-nodes", "-keyout", "privkey.pem", "-out", "fullchain.pem"];
  execFileSync("openssl", ["req", "-x509", ...key, "-subj", "/CN=games.example"], { cwd: folder, stdio: "ignore" });
  const given = readFileSync(join(ROOT, "integrations/nginx/menagerie.conf"), "utf8");
  const here = given.replaceAll(":8081", `:${a.port}`).replaceAll(":8082", `:${b.port}`).replace("listen 443", `listen 127.0.0.1:${port}`);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`).join(" ");
  const whole = `daemon off; master_process off; pid ${folder}/pid; events {} http { ${scratch}\n${here} }`;
  writeFileSync(join(folder, "nginx.conf"), whole.replaceAll("/etc/ssl/games.example", folder));
  const nginx = spawn("nginx", ["-e", "stderr", "-p", folder, "-c", join(folder, "nginx.conf")], { stdio: ["ignore", "ignore", "inherit"] });
  t.after(() => nginx.kill());
  await sleep(1000);

  const options = { ...LIGHT, ignoreHTTPSErrors: true };
  const opener = await site.open(`${origin}/`, options);
  const friend = await site.open(`${origin}/`, options);
  const names = new Set();
  for (let rooms = 0; rooms < 12 && names.size < 2; rooms++) {
    await opener.evaluate(() => window.menagerie.navigate("?room=new"));
    await friend.evaluate((link) => window.menagerie.navigate(new URL(link).search), await invitation(opener));
    await when(opener, (game) => game.room?.players.length === 2);
    names.add((await game(opener)).room.code.split("-")[0]);
  }
  assert.deepEqual([...names].sort(), ["a", "b"]);
});
