import type { FromWorker, ToWorker } from "./messages";
import type { Job, Program } from "./program";

/** Runs a Go program in a worker of its own, which aborting `lifetime` stops. Jobs wait there until it has loaded. */
export function runInWorker(url: URL, lifetime?: AbortSignal): Program {
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  const send = (message: ToWorker) => worker.postMessage(message);
  const jobs = new Map<number, Job>();
  let jobsStarted = 0;

  const ended = new Promise<string>((end) => {
    lifetime?.addEventListener("abort", () => end("the worker was stopped"));
    worker.onerror = (event) => end(event.message ?? "worker.js could not be loaded");
    worker.onmessage = ({ data: message }: MessageEvent<FromWorker>) => {
      if (message.kind === "ended") return end(message.reason);
      const job = jobs.get(message.id);
      if (message.kind === "report") return job?.report(message.done, message.total);
      if (message.kind === "attach") return job?.attach(message.property, message.value);
      jobs.delete(message.id);
      job?.[message.kind](message.text);
    };
  });
  ended.then(() => worker.terminate());
  send({ kind: "load", url: url.href });

  return {
    ended,
    start(job) {
      const id = jobsStarted++;
      jobs.set(id, job);
      send({ kind: "start", id, method: job.method, request: job.request, attachment: job.attachment });
      return () => send({ kind: "cancel", id });
    },
  };
}
