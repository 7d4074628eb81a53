import type { FromWorker, ToWorker } from "./messages";
import { type Program, runHere } from "./program";

const loading = Promise.withResolvers<Program>();
const cancels = new Map<number, () => void>();

function send(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function load(url: string): Promise<void> {
  try {
    const program = await runHere(new URL(url));
    loading.resolve(program);
    send({ kind: "ended", reason: await program.ended });
  } catch (failure) {
    send({ kind: "ended", reason: failure instanceof Error ? failure.message : String(failure) });
  }
}

function start(program: Program, { id, method, request, attachment }: ToWorker & { kind: "start" }): void {
  let finished = false;
  const finish = (kind: "resolve" | "reject") => (text: string) => {
    finished = true;
    cancels.delete(id);
    send({ kind, id, text });
  };
  const cancel = program.start({
    method,
    request,
    attachment,
    report: (done, total) => send({ kind: "report", id, done, total }),
    attach: (property, value) => send({ kind: "attach", id, property, value }, [value]),
    resolve: finish("resolve"),
    reject: finish("reject"),
  });
  // A method that never waits has finished already, and Go has released its cancel function.
  if (!finished) cancels.set(id, cancel);
}

addEventListener("message", async ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.kind === "load") return load(message.url);
  const program = await loading.promise;
  if (message.kind === "start") start(program, message);
  else cancels.get(message.id)?.();
});
