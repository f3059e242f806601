// The address of a hosted copy of the site, which links that are made on this computer then name.
import { type TemplateResult, html, nothing } from "lit-html";
import { field, textInput } from "./widgets";

/** The page's program reads this preference too. */
const KEY = "menagerie.public-address";

export function isLocal(): boolean {
  return ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}

export function publicAddress(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/** Keeps an address, and gives a sentence on how that went. */
function keep(typed: string): string {
  const text = typed.trim();
  const url = URL.parse(text.includes("://") ? text : `https://${text}`);
  if (text !== "" && !url?.protocol.startsWith("http")) return "That is no address. It should look like https://example.org/menagerie/.";
  // The last step of an address is a folder unless it names a page.
  const page = url && `${url.origin}${url.pathname.replace(/(zones|index)\.html$/, "").replace(/\/?$/, "/")}`;
  try {
    if (page) localStorage.setItem(KEY, page);
    else localStorage.removeItem(KEY);
  } catch {
    return "The browser's storage is full or blocked, so the address was not kept.";
  }
  return page ? `Links now begin with ${page}` : "Links now name this computer.";
}

/** It is shown only on the author's own computer. `say` is given a sentence after each change. */
export function publicAddressField(say: (sentence: string) => void): TemplateResult | typeof nothing {
  if (!isLocal()) return nothing;
  return html`<p class="about">A friend cannot open a link that names your computer. Put the site's folder on any static host, and give its address once.</p>
    ${field("Public address", textInput("Public address", publicAddress() ?? "", (typed) => say(keep(typed))))}`;
}
