// Builds the studio's script and the zone editor's page into a site, and prints the name of that script.
// Usage: bundle-studio.mjs SITE TOOLS_SCRIPT
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const [site, tools] = process.argv.slice(2);
const WEB = fileURLToPath(new URL("../../web", import.meta.url));
const read = (...names) => names.map((name) => readFileSync(join(WEB, name), "utf8")).join("\n");

/** Gives a style sheet to a script as its text. */
const stylesAsText = {
  name: "styles-as-text",
  load(id) {
    if (!id.endsWith(".css")) return null;
    return { code: `export default ${JSON.stringify(readFileSync(id, "utf8"))};`, moduleType: "js" };
  },
};

const names = "menagerie-[name]-[hash:16].js";
const { output } = await build({
  input: { studio: join(WEB, "studio/studio.ts"), zones: join(WEB, "studio/zones.ts") },
  platform: "browser",
  plugins: [stylesAsText],
  output: { dir: site, minify: true, entryFileNames: names, chunkFileNames: names, hashCharacters: "hex" },
});
const scriptOf = (entry) => output.find(({ isEntry, name }) => isEntry && name === entry).fileName;

// The licence of each package that the scripts hold goes with them.
const folders = new Set(output.flatMap(({ moduleIds = [] }) => moduleIds.flatMap((id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? [])));
const licences = [...folders].sort().map((folder) => {
  const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${file ? readFileSync(join(folder, file), "utf8") : license}`;
});
writeFileSync(join(site, "THIRD-PARTY.txt"), licences.join("\n\n"));

const blanks = {
  tools,
  icon: readdirSync(site).find((name) => /^icon.*\.svg$/.test(name)),
  styles: read("css/base.css", "css/fields.css", "css/zones.css"),
  script: scriptOf("zones"),
};
writeFileSync(join(site, "zones.html"), read("zones.html").replace(/\{\{(\w+)\}\}/g, (_, blank) => blanks[blank]));
console.log(scriptOf("studio"));
