/** Go's wasm_exec.js, which the site's build takes from the toolchain and wraps in a function. */
declare module "go-runtime" {
  /** Returns the host of one program, which takes `globals` for the global object. */
  export default function goRuntime(globals: object): {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  };
}
