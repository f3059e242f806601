// Shows the file again whenever it is saved, at the frame and camera that are on screen.
let known;
for (;;) {
  try {
    const { src, stamp } = await (await fetch("changes")).json();
    const query = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
    // The games are at this address too, and a save must not end one that is being played in another tab.
    const isViewer = !query.has("play") && location.search + location.hash !== "";
    if (known !== undefined && stamp !== known && window.menagerie && isViewer) {
      for (const origin of ["monster", "file", "def"]) query.delete(origin);
      query.set("src", src);
      const inputs = query.get("inputs");
      query.delete("inputs");
      // The page itself shows why a file was refused.
      window.menagerie.navigate(inputs ? `${query}#inputs=${inputs}` : `${query}`).catch(() => {});
    }
    known = stamp;
  } catch {
    // The command has stopped, and may be started again.
  }
  await new Promise((resolve) => setTimeout(resolve, 150));
}
