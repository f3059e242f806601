import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, STRIKE, harness } from "./harness.mjs";

const site = harness(["--disable-gpu", "--disable-software-rasterizer", "--disable-3d-apis"]);

for (const link of ["", STRIKE, `${STRIKE}&ui=0`]) {
  test(`with no GPU at all, "?${link}" gives a message and not a blank page`, async () => {
    const alert = (await site.open(link, { ...DESKTOP, state: "error" })).getByRole("alert");
    assert.match(await alert.textContent(), /neither WebGPU nor WebGL2/);
    assert.ok(await alert.isVisible());
  });
}
