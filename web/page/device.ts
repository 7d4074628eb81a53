import type { Device } from "../module/lab";
import { h } from "./dom";
import { sentence } from "./text";

/** Says where the lab computes. */
export function whereItComputes({ adapter, fallback }: Device): { kind: string; name: string; meaning: string } {
  if (!adapter) {
    const meaning = `Everything is computed by Go, on one core. ${fallback ? sentence(fallback) : ""}`;
    return { kind: "CPU", name: "WebAssembly", meaning };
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

/** Says why the CPU computes although WebGPU was asked for. */
export function fallbackNote({ fallback = "", failed }: Device): HTMLElement {
  return h(
    "p",
    { class: "note" },
    h("strong", {}, failed ? "WebGPU failed here," : "WebGPU is not available here,"),
    " so the CPU computes the same results, in WebAssembly.",
    failed && ` ${sentence(fallback)}`,
  );
}
