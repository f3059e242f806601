// Tells the user if the program cannot start, registers the service worker once it has, and loads the studio when it is needed.

/** Shows a message in the place of the loading bar. It does nothing once the program has taken over the page. */
function showFailure(text) {
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.textContent = text;
  document.querySelector("#boot progress")?.replaceWith(message);
  if (document.getElementById("boot")) document.documentElement.dataset.state = "error";
}

for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) =>
    showFailure(`Menagerie could not start: ${event.reason ?? event.message}. It needs a browser with WebAssembly SIMD, and all of its files.`),
  );
}

// A module that cannot be fetched raises no error on the window.
addEventListener(
  "error",
  ({ target }) => {
    if (target.type !== "module") return;
    showFailure(
      location.protocol === "file:"
        ? "A browser will not run Menagerie from a folder. Run “menagerie play”, or serve this folder with any web server."
        : "Menagerie could not start, since one of its files did not arrive. Reload the page to try again.",
    );
  },
  { capture: true },
);

// Only a release build names a service worker. It fetches the whole site, so it waits until the first frame has been drawn.
new MutationObserver((_, observer) => {
  const { state, offline: worker } = document.documentElement.dataset;
  if (state === "loading") return;
  observer.disconnect();
  document.documentElement.dataset.drawn = "";
  if (worker) navigator.serviceWorker?.register(worker).catch(() => {});
}).observe(document.documentElement, { attributeFilter: ["data-state"] });

new MutationObserver(() => {
  const { studio } = document.documentElement.dataset;
  if (studio && document.querySelector('[data-tab="edit"], [data-tab="source"], [data-tab="rig"], [data-tab="checks"]')) import(`./${studio}`).catch(() => {});
}).observe(document.documentElement, { subtree: true, attributeFilter: ["data-tab"] });
