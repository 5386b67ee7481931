/** One of the lab's workers. Each message calls a method of `site/worker/lab_tasks.py`. */

import { boot } from "./boot.js";
import { DownloadError, onDownload } from "./bundles.js";

async function start() {
  const pyodide = await boot();
  await pyodide.pyimport("zoocafe_browser").load("lab");
  pyodide.pyimport("importlib").invalidate_caches();
  return pyodide.runPython("from zoocafe.site.worker.lab_tasks import Tasks\nTasks()");
}

onDownload((download) => postMessage(["download", download]));
const started = start();

self.onmessage = async ({ data: [task, ...parts] }) => {
  try {
    postMessage(["answer", (await started)[task](...parts)]);
  } catch (error) {
    const known = error instanceof DownloadError;
    if (!known) console.error(error);
    postMessage(["failed", known ? `site.${error.message}` : "lab.crashed"]);
  }
};
