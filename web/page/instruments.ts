import { type Instruments, spawnInstruments } from "../module/lab";

let running: Instruments | undefined;

/** The measuring program. It is downloaded when first asked for, and started afresh if it has ended. */
export function instruments(): Instruments {
  if (!running) {
    running = spawnInstruments();
    running.ended.then(() => {
      running = undefined;
    });
  }
  return running;
}
