// <menagerie-code> is a code editor for JSON with comments. Like a text area, it has a `value` and sends `input`.
// It keeps no history, since undo belongs to whoever holds the text.
import { autocompletion, closeBrackets, closeBracketsKeymap, completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { HighlightStyle, bracketMatching, foldGutter, foldKeymap, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type ViewUpdate, drawSelection, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { jsonc } from "@shopify/lang-jsonc";
import styles from "../css/code.css";

const COLOURS = HighlightStyle.define([
  { tag: tags.propertyName, color: "#9cc4ff" },
  { tag: tags.string, color: "#b8e0a0" },
  { tag: [tags.number, tags.bool, tags.null], color: "#f0c064" },
  { tag: tags.comment, color: "#a3a5b8", fontStyle: "italic" },
]);

/** Marks a change that the author did not make in this editor. */
const fromOutside = Annotation.define<true>();
const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (earlier, transaction) => transaction.effects.find((effect) => effect.is(setMarks))?.value ?? earlier.map(transaction.changes),
  provide: (own) => EditorView.decorations.from(own),
});

export class CodeEditor extends HTMLElement {
  /** The first two list lines to mark, between spaces. The third is a line to put the caret on. Lines count from 1. */
  static readonly observedAttributes = ["data-problems", "data-findings", "data-caret-line"];
  protected readonly view: EditorView;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.append(Object.assign(document.createElement("style"), { textContent: styles }));
    // The editor's own input events come before it has taken the change in.
    root.addEventListener("input", (event) => event.stopPropagation());
    // A value that was set before this element was defined would hide the accessor.
    const doc = Object.getOwnPropertyDescriptor(this, "value")?.value as string | undefined;
    Reflect.deleteProperty(this, "value");
    const extensions = [
      lineNumbers(),
      foldGutter(),
      drawSelection(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      autocompletion({ icons: false }),
      search({ top: true }),
      jsonc(),
      syntaxHighlighting(COLOURS),
      marks,
      keymap.of([...closeBracketsKeymap, ...completionKeymap, ...searchKeymap, ...foldKeymap, ...defaultKeymap, indentWithTab]),
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "The file's text", tabindex: "0" }),
      EditorView.updateListener.of((update) => this.follow(update)),
      this.extensions(),
    ];
    this.view = new EditorView({ doc, extensions, root, parent: root });
  }

  get value(): string {
    return this.view.state.doc.toString();
  }

  /** Only the part that differs is replaced, so that the caret, the folds and the scroll stay. */
  set value(text: string) {
    const old = this.value;
    let [start, fromEnd] = [0, 0];
    const shorter = Math.min(old.length, text.length);
    while (start < shorter && old[start] === text[start]) start += 1;
    while (fromEnd < shorter - start && old.at(-1 - fromEnd) === text.at(-1 - fromEnd)) fromEnd += 1;
    const changes = { from: start, to: old.length - fromEnd, insert: text.slice(start, text.length - fromEnd) };
    this.view.dispatch({ changes, annotations: fromOutside.of(true) });
    this.markLines();
  }

  attributeChangedCallback(name: string, _: string | null, value: string | null): void {
    if (name !== "data-caret-line") return this.markLines();
    if (value === null) return;
    this.removeAttribute(name);
    this.goTo(Number(value), 1);
    this.view.focus();
  }

  /** Selects some of the text, and focuses the editor. The offsets count UTF-16 units. */
  setSelectionRange(anchor: number, head: number): void {
    this.view.dispatch({ selection: { anchor, head }, scrollIntoView: true, annotations: fromOutside.of(true) });
    this.view.focus();
  }

  get selectionStart(): number {
    return this.view.state.selection.main.from;
  }

  /** Puts the caret at a line and a column, which count from 1, and scrolls there. */
  protected goTo(number: number, column: number): void {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    const anchor = Math.min(line.from + column - 1, line.to);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(line.from, { y: "center" }), annotations: fromOutside.of(true) });
  }

  /** A subclass adds its own. It is called before the subclass's fields are set. */
  protected extensions(): Extension {
    return [];
  }

  private follow({ docChanged, transactions }: ViewUpdate): void {
    if (docChanged && !transactions.some((transaction) => transaction.annotation(fromOutside))) {
      this.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  private markLines(): void {
    const { doc } = this.view.state;
    const ranges = ["problems", "findings"].flatMap((kind) => {
      const numbers = (this.dataset[kind] ?? "").split(" ").map(Number).filter((number) => number >= 1 && number <= doc.lines);
      return numbers.map((number) => Decoration.line({ class: kind }).range(doc.line(number).from));
    });
    this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }
}
