// Browsers load no module from a file, so page.js never starts there. This classic script does.
if (location.protocol === "file:") {
  const message = document.querySelector(".starting");
  message.role = "alert";
  message.textContent =
    "This page cannot run from a file: a browser loads its WebAssembly only from a web server. " +
    "Run “argand serve”, or run “python3 -m http.server” in this folder and open the address that it prints.";
}
