import { type Editor, type EditorMethods, spawnEditor } from "../module/lab";

/** The front end's own limits keep it far inside this. It is the last defence against a source that spins the type checker. */
const patienceMs = 30_000;

/** The editor's Go program. It is downloaded when first asked, and started afresh if it ends or is given up on. */
export class FrontEnd {
  #running: { editor: Editor; lifetime: AbortController } | undefined;

  #start(): { editor: Editor; lifetime: AbortController } {
    if (this.#running) return this.#running;
    const lifetime = new AbortController();
    const running = { editor: spawnEditor(lifetime.signal), lifetime };
    running.editor.ended.then(() => {
      if (this.#running === running) this.#running = undefined;
    });
    this.#running = running;
    return running;
  }

  async source(name: string): Promise<string> {
    return (await this.#start().editor.call("source", { name })).source;
  }

  async lower(source: string, signal: AbortSignal): Promise<EditorMethods["lower"]["result"]> {
    const { editor, lifetime } = this.#start();
    const timer = setTimeout(() => lifetime.abort(), patienceMs);
    try {
      const lowered = await editor.call("lower", { source });
      signal.throwIfAborted();
      return lowered;
    } catch (failure) {
      throw lifetime.signal.aborted
        ? new Error(`this source was still being read after ${patienceMs / 1000} seconds; simplify it`)
        : failure;
    } finally {
      clearTimeout(timer);
    }
  }
}
