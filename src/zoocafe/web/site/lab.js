/**
 * A lab run on workers of its own, so that play goes on meanwhile and Cancel is immediate.
 * `site/worker/lab.py` calls this, in the engine's worker.
 */

/** Each is a Python with NumPy, and a phone has more cores than it has memory for those. */
const MOST_WORKERS = 4;
/** A worker takes about as long to start as a few pieces do. */
const PIECES_A_WORKER = 4;
/** A run holds a lock, by which other tabs know of it. Plain HTTP has no locks. */
const LOCK = "zoocafe lab ";

/**
 * @typedef {object} Backlog
 * @property {Uint8Array} job
 * @property {number[]} pieces the first deal of each
 * @property {[stage: string, done: number, total: number]} progress before these pieces
 */

/** Its calls are made one at a time. They reject with the end of a key under `server`. */
class LabWorker {
  #worker = new Worker(new URL("lab-worker.js", import.meta.url), { type: "module" });

  /**
   * @param {string} task
   * @param {unknown[]} parts
   * @returns {Promise<any>}
   */
  call(task, ...parts) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data: [kind, value] }) => {
        if (kind === "download") postMessage([kind, value]); // For the page to show.
        if (kind === "answer") resolve(value);
        if (kind === "failed") reject(new Error(value));
      };
      this.#worker.onerror = (event) => {
        event.preventDefault(); // Or the page would take it for the engine's own.
        reject(new Error(event.message ? "lab.crashed" : "site.download"));
      };
      this.#worker.postMessage([task, ...parts]);
    });
  }

  end() {
    this.#worker.terminate();
  }
}

export class LabRun {
  /** @type {Backlog["progress"]} */
  progress = ["preparing", 0, 0];
  #workers = [new LabWorker()];
  #stop = () => {};
  #release = () => {};

  /**
   * @param {string} run its id
   * @param {string} asked the request, as JSON
   */
  constructor(run, asked) {
    const stopped = new Promise((resolve) => {
      this.#stop = () => resolve(JSON.stringify({ status: "stopped" }));
    });
    const released = new Promise((resolve) => {
      this.#release = () => resolve(null);
    });
    navigator.locks?.request(LOCK + run, () => released).catch(this.#stop);
    /** @type {Promise<string>} JSON with a `status`, and the report's `pages` if it is done. */
    this.outcome = Promise.race([this.#work(asked), stopped]).finally(() => {
      for (const worker of this.#workers) worker.end();
      postMessage(["download"]);
    });
  }

  stop() {
    this.#stop();
  }

  /** Once the outcome is stored, and not before: other tabs then look for it there. */
  release() {
    this.#release();
  }

  /** @param {string} asked */
  async #work(asked) {
    const [lead] = this.#workers;
    let step = await lead.call("advance", asked, []);
    while (typeof step !== "string") step = await lead.call("advance", asked, await this.#do(step));
    return step;
  }

  /** @param {Backlog} backlog */
  async #do({ job, pieces, progress }) {
    const [stage, before, total] = progress;
    this.progress = progress;
    const wanted = Math.min(
      MOST_WORKERS,
      navigator.hardwareConcurrency,
      Math.ceil(pieces.length / PIECES_A_WORKER),
    );
    while (this.#workers.length < wanted) this.#workers.push(new LabWorker());
    const waiting = [...pieces];
    /** @type {[number, Uint8Array][]} */
    const done = [];

    const work = async (/** @type {LabWorker} */ worker) => {
      await worker.call("take_job", job);
      for (let piece = waiting.shift(); piece !== undefined; piece = waiting.shift()) {
        done.push([piece, await worker.call("work", piece)]);
        const more = Math.floor(((total - before) * done.length) / pieces.length);
        this.progress = [stage, before + more, total];
      }
    };
    await Promise.all(this.#workers.map(work));
    return done;
  }
}

/** The ids of the runs under way in any tab. */
export async function runsUnderWay() {
  const names = (await navigator.locks?.query())?.held?.map(({ name = "" }) => name) ?? [];
  return names.filter((name) => name.startsWith(LOCK)).map((name) => name.slice(LOCK.length));
}

/**
 * Taking a run's lock stops it, in whichever tab it is.
 * @param {string} run
 */
export async function stopElsewhere(run) {
  await navigator.locks?.request(LOCK + run, { steal: true }, () => {});
}
