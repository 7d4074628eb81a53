import type { Device } from "../module/lab";

/** Says where the lab computes. */
export function whereItComputes({ adapter }: Device): { kind: string; name: string; meaning: string } {
  if (!adapter) {
    return { kind: "CPU", name: "WebAssembly", meaning: "Everything is computed by Go in WebAssembly, on one core." };
  }
  if (adapter.software) {
    return {
      kind: "Software WebGPU",
      name: adapter.name,
      meaning: "This WebGPU adapter is a program that runs on the CPU. A real GPU gives the same bits, far sooner.",
    };
  }
  return { kind: "WebGPU", name: adapter.name, meaning: "Maps and rankings are computed on this GPU." };
}
