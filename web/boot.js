// Until the program runs, only this can tell the user that it will not.
for (const type of ["error", "unhandledrejection"]) {
  addEventListener(type, (event) => {
    const boot = document.getElementById("boot");
    if (!boot) return;
    const message = document.createElement("p");
    message.setAttribute("role", "alert");
    message.textContent =
      `Menagerie could not start: ${event.reason ?? event.message}. ` +
      "It needs a browser with WebAssembly SIMD, and its files served over HTTP.";
    boot.querySelector("progress")?.replaceWith(message);
    document.documentElement.dataset.state = "error";
  });
}

// Only a release build names a worker.
addEventListener("load", () => {
  const worker = document.documentElement.dataset.offline;
  if (worker) navigator.serviceWorker?.register(worker).catch(() => {});
});
