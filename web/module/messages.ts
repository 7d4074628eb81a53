/** What remote.ts sends to worker.ts. */
export type ToWorker =
  | { kind: "load"; url: string }
  | { kind: "start"; id: number; method: string; request: string; attachment: unknown }
  | { kind: "cancel"; id: number };

/** What worker.ts answers. */
export type FromWorker =
  | { kind: "report"; id: number; done: number; total: number }
  | { kind: "attach"; id: number; property: string; value: Transferable }
  | { kind: "resolve" | "reject"; id: number; text: string }
  | { kind: "ended"; reason: string };
