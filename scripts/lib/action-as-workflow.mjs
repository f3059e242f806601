// Prints action.yml as a workflow with the same inputs and steps, since actionlint reads the steps only of a workflow.
import { readFileSync } from "node:fs";

const action = readFileSync(new URL("../../action.yml", import.meta.url), "utf8");
const [, inputs, steps] = /\ninputs:\n(.*?)\nruns:\n {2}using: composite\n(.*)/s.exec(action);
const indented = (text, spaces) => text.replace(/^(?=.)/gm, " ".repeat(spaces));
const typed = inputs.replace(/^ {4}default:/gm, "    type: string\n$&");

console.log(`on:\n  workflow_call:\n    inputs:\n${indented(typed, 4)}jobs:\n  action:\n    runs-on: ubuntu-latest\n${indented(steps, 2)}`);
