// Shows how much of the program has arrived. The page's loader calls this.
export default function progress() {
  const bar = document.querySelector("#boot progress");
  return {
    onProgress({ current, total }) {
      if (bar && total) bar.value = Math.min(current / total, 1);
    },
    // The loader would keep a failure to itself.
    onFailure: (reason) => reportError(reason),
  };
}
