// The worker of wasm-browser-exec.mjs: runs the Go program, with the part of Node's
// fs, path and process that Go's system calls use.
importScripts("/wasm_exec.js");

const pending = new Map();
let lastCall = 0;

function hostCall(name, parameters, callback = () => {}) {
  pending.set(++lastCall, callback);
  postMessage({ id: lastCall, name, parameters });
}

function onAnswer({ data: { id, value, failure } }) {
  const callback = pending.get(id);
  pending.delete(id);
  callback(failure ? Object.assign(new Error(failure.message), failure) : null, value);
}

function bridgeFiles(constants) {
  for (const name of Object.keys(fs)) {
    fs[name] = (...parameters) => hostCall(name, parameters.slice(0, -1), parameters.at(-1));
  }
  fs.constants = constants;
  fs.read = (descriptor, into, offset, length, position, callback) =>
    hostCall("read", [descriptor, length, position], (error, bytes = []) => {
      into.set(bytes, offset);
      callback(error, bytes.length);
    });
  fs.fstat = (descriptor, callback) =>
    hostCall("fstat", [descriptor], (error, stats) =>
      callback(error, { ...stats, isDirectory: () => (stats.mode & constants.S_IFMT) === constants.S_IFDIR }),
    );
  // The runtime prints panics this way. The bytes are a view of all its memory, so copy them out.
  fs.writeSync = (descriptor, bytes) => {
    hostCall("write", [descriptor, bytes.slice()]);
    return bytes.length;
  };
}

function bridgeFolder(cwd) {
  path.resolve = (name) => (name.startsWith("/") ? name : `${cwd}/${name}`);
  process.cwd = () => cwd;
  process.chdir = (folder) => {
    cwd = path.resolve(folder);
    hostCall("chdir", [cwd]);
  };
}

async function run({ argv, env, cwd, constants }) {
  bridgeFiles(constants);
  bridgeFolder(cwd);
  const exit = (status) => {
    // A timer or a promise that outlives the program throws when it calls back.
    self.onerror = () => true;
    // An empty write is answered only after all the output before it.
    hostCall("write", [1, ""], () => postMessage({ status }));
  };
  const go = Object.assign(new Go(), { argv, env, exit });
  const { instance } = await WebAssembly.instantiateStreaming(fetch("/program.wasm"), go.importObject);
  await go.run(instance);
}

self.onmessage = ({ data }) => {
  self.onmessage = onAnswer;
  run(data).catch(reportError);
};
