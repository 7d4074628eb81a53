import { type Editor, type EditorMethods, type LowerRequest, spawnEditor } from "../../module/lab";
import { Mishap } from "../parts/task";

/** The front end's own limits keep it far inside this. It is the last defence against a source that spins the type checker. */
const patienceMs = 30_000;
const downloadPatienceMs = 300_000;

interface Running {
  editor: Editor;
  lifetime: AbortController;
  hasAnswered?: true;
}

/** The editor's Go program. It is downloaded when first asked, and started afresh if it ends or is given up on. */
export class FrontEnd {
  #running: Running | undefined;

  #start(): Running {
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
    return (await this.#ask((editor) => editor.call("source", { name }))).source;
  }

  lower(request: LowerRequest): Promise<EditorMethods["lower"]["result"]> {
    return this.#ask((editor) => editor.call("lower", request));
  }

  async #ask<Answer>(question: (editor: Editor) => Promise<Answer>): Promise<Answer> {
    const running = this.#start();
    const timer = setTimeout(() => running.lifetime.abort(), running.hasAnswered ? patienceMs : downloadPatienceMs);
    try {
      const answer = await question(running.editor);
      running.hasAnswered = true;
      return answer;
    } catch (failure) {
      if (this.#running === running) throw failure;
      if (!running.hasAnswered) throw new Mishap(`the editor could not be downloaded: ${await running.editor.ended}`);
      throw running.lifetime.signal.aborted
        ? new Error(`this source was still being read after ${patienceMs / 1000} seconds; simplify it`)
        : failure;
    } finally {
      clearTimeout(timer);
    }
  }
}
