// Completion and help for a monster's file, from its JSON Schema.
import { type Completion, type CompletionContext, type CompletionResult, snippet } from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { type EditorView, type Tooltip, hoverTooltip } from "@codemirror/view";
import { type CompletionItem, type JSONDocument, type JSONSchema, TextDocument, getLanguageService } from "vscode-json-languageservice";
import schema from "../../assets/monster.schema.json";

const FILE = "file:///monster.json";
const SCHEMA = "file:///monster.schema.json";

// A file's own `$schema` names this same schema, wherever that is said to lie.
const service = getLanguageService({ schemaRequestService: () => Promise.resolve(JSON.stringify(schema)) });
service.configure({ allowComments: true, schemas: [{ uri: SCHEMA, fileMatch: ["*"], schema: schema as unknown as JSONSchema }] });

function parse(state: EditorState): { text: TextDocument; tree: JSONDocument } {
  const text = TextDocument.create(FILE, "jsonc", 0, state.doc.toString());
  return { text, tree: service.parseJSONDocument(text) };
}

function completionOf(item: CompletionItem, text: TextDocument): Completion {
  const { label, documentation, textEdit } = item;
  const info = typeof documentation === "string" ? documentation : documentation?.value;
  if (!textEdit || !("range" in textEdit)) return { label, info };
  // The service marks a place for the caret as $1, and the editor as ${1}. The edit may also take in a closing quote.
  const insert = snippet(textEdit.newText.replace(/\$(\d)/g, "${$1}"));
  const [from, fromEnd] = [text.offsetAt(textEdit.range.start), text.getText().length - text.offsetAt(textEdit.range.end)];
  return { label: label.replaceAll('"', ""), info, apply: (view, completion) => insert(view, completion, from, view.state.doc.length - fromEnd) };
}

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/"[\w-]*/)) return null;
  const { text, tree } = parse(context.state);
  const list = await service.doComplete(text, text.positionAt(context.pos), tree);
  return list && { from: context.matchBefore(/[\w-]*/)?.from ?? context.pos, options: list.items.map((item) => completionOf(item, text)) };
}

async function help(view: EditorView, offset: number): Promise<Tooltip | null> {
  const { text, tree } = parse(view.state);
  const hover = await service.doHover(text, text.positionAt(offset), tree);
  // The service escapes its words as Markdown.
  const words = [hover?.contents ?? []].flat().join("\n").replace(/\\(.)/gs, "$1").replaceAll("&nbsp;", " ").replaceAll("`", "").trim();
  if (!hover?.range || words === "") return null;
  const dom = Object.assign(document.createElement("p"), { className: "help", textContent: words });
  return { pos: text.offsetAt(hover.range.start), end: text.offsetAt(hover.range.end), above: true, create: () => ({ dom }) };
}

const LANGUAGE_DATA = [{ autocomplete: complete }];

export const schemaHelp: Extension = [EditorState.languageData.of(() => LANGUAGE_DATA), hoverTooltip(help)];
