/** Go's wasm_exec.js, which the site's build takes from the toolchain. It defines the global class Go. */
declare module "go-runtime";

declare class Go {
  argv: string[];
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}
