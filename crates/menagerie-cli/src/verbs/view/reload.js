// Shows the file again whenever it is saved, at the frame and camera that are on screen.
let known;
for (;;) {
  try {
    const { src, stamp } = await (await fetch("changes")).json();
    const query = new URLSearchParams(location.search);
    // The games are at this address too, and a save must not end one that is being played in another tab.
    const isViewer = !query.has("play") && location.search + location.hash !== "";
    if (known !== undefined && stamp !== known && window.menagerie && isViewer) {
      query.delete("monster");
      query.delete("file");
      query.set("src", src);
      // The page itself shows why a file was refused.
      window.menagerie.navigate(query.toString()).catch(() => {});
    }
    known = stamp;
  } catch {
    // The command has stopped, and may be started again.
  }
  await new Promise((resolve) => setTimeout(resolve, 150));
}
