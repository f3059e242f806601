// What reaches the loudspeakers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { SMALL, harness } from "./harness.mjs";
import { fight, key, manualClock } from "./player.mjs";

const site = harness();

/** Runs in the page. Keeps the peak of all that is sent to the loudspeakers, with every source made ten times too loud. */
function listen() {
  window.peak = 0;
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (next) {
    if (this instanceof AudioBufferSourceNode) return connect.call(connect.call(this, new GainNode(this.context, { gain: 10 })), next);
    if (!(next instanceof AudioDestinationNode)) return connect.call(this, next);
    const meter = new AnalyserNode(this.context, { fftSize: 32768 });
    const samples = new Float32Array(meter.fftSize);
    connect.call(this, meter);
    setInterval(() => {
      meter.getFloatTimeDomainData(samples);
      window.peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), window.peak);
    }, 100);
    return connect.call(this, next);
  };
}

test("a hurried fight at ten times its loudness does not clip", async () => {
  const page = await site.open("play=descent&encounter=goblin&seed=1&quality=low", { ...SMALL, init: `(${manualClock})(); (${listen})()` });
  await fight(page, () => key(page, "1"), () => page.keyboard.press("Space"));
  await page.waitForFunction(() => window.peak > 0.8, null, { polling: 100 });
  assert.ok((await page.evaluate(() => window.peak)) < 0.96);
});
