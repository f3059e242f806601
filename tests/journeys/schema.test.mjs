import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { command } from "./harness.mjs";

test("an editor that uses the schema accepts whole and starting files, and flags a typo", () => {
  const accepts = new Ajv({ validateFormats: false }).compile(command("schema"));
  for (const { id } of command("list")) {
    const partial = { format: 1, id: "mine", extends: id, attacks: [{ id: "a", remove: true }], body: { include: ["parts/bones"] } };
    for (const file of [command("show", id), command("new", "mine", "--from", id), partial]) {
      assert.ok(accepts(file), JSON.stringify(accepts.errors));
    }
    assert.ok(!accepts({ ...partial, stats: { max_helth: 3 } }));
  }
});
