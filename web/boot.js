// Until the program runs, only this can tell the user that it will not.
function refuse(text) {
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.textContent = text;
  document.querySelector("#boot progress")?.replaceWith(message);
  if (document.getElementById("boot")) document.documentElement.dataset.state = "error";
}

for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) =>
    refuse(`Menagerie could not start: ${event.reason ?? event.message}. It needs a browser with WebAssembly SIMD, and all of its files.`),
  );
}

// A module that cannot be fetched raises no error on the window.
addEventListener(
  "error",
  ({ target }) => {
    if (target.type !== "module") return;
    refuse(
      location.protocol === "file:"
        ? "A browser will not run Menagerie from a folder. Run “menagerie play”, or serve this folder with any web server."
        : "Menagerie could not start, since one of its files did not arrive. Reload the page to try again.",
    );
  },
  { capture: true },
);

// Only a release build names a worker.
addEventListener("load", () => {
  const worker = document.documentElement.dataset.offline;
  if (worker) navigator.serviceWorker?.register(worker).catch(() => {});
});
