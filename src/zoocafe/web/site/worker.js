/** The Web Worker that does a server's part. `site/worker/host.py` takes the page's messages. */

import { boot } from "./boot.js";
import { DownloadError, onDownload } from "./bundles.js";
import { onOtherTabsWrite, onStorageTrouble, openDatabase, StorageError } from "./database.js";
import * as lab from "./lab.js";

/** @param {unknown[]} message */
const post = (...message) => postMessage(message);

/** @param {unknown} error */
function fail(error) {
  const known = error instanceof DownloadError || error instanceof StorageError;
  if (!known) console.error(error);
  post("failed", known ? error.message : "start");
}

async function start() {
  // A browser that keeps nothing is told so before it downloads anything.
  await openDatabase();
  const pyodide = await boot({ post, lab });
  pyodide._api.on_fatal = fail;
  const host = pyodide.runPython("from zoocafe.site.worker.host import Host\nHost()");
  onStorageTrouble((why) => post("storage", why));
  onOtherTabsWrite((table) => host.changed(table));
  post("ready");
  return host;
}

onDownload((progress) => post("download", progress));
const started = start().catch(fail);
self.onmessage = async ({ data: [kind, ...parts] }) => (await started)?.[kind](...parts);
