// Divides three pairs of complex numbers by three schemes, and asks why the textbook formula fails on one of them.
import { open } from "argand";

const dividends = Float32Array.of(3, 4, 2 ** 100, 2 ** 100, 2 ** 127, 2 ** 127); // re, im, re, im, …
const divisors = Float32Array.of(1, 2, 2 ** 101, 2 ** 101, 2 ** 127, 2 ** 126);

const table = document.querySelector("table") as HTMLTableElement;
const status = document.querySelector("[role=status]") as HTMLElement;
const why = document.querySelector("#why") as HTMLElement;

const element = (z: Float32Array, i: number) => z.subarray(2 * i, 2 * i + 2);

function addRow(title: string, z: Float32Array): void {
  const row = table.insertRow();
  row.insertCell().textContent = title;
  for (let i = 0; i < z.length / 2; i++) {
    row.insertCell().textContent = `(${Array.from(element(z, i), (part) => part.toPrecision(4)).join(", ")})`;
  }
}

const argand = await open();
addRow("dividend", dividends);
addRow("divisor", divisors);
for (const scheme of ["naive", "smith", "exact"]) {
  addRow(scheme, await argand.divide(dividends, divisors, { scheme }));
}
const { schemes } = await argand.explain(element(dividends, 1), element(divisors, 1), { schemes: ["naive"] });
why.textContent = `The second quotient, by the naive scheme: ${schemes[0]?.diagnosis}`;
status.textContent = `Computed on ${argand.device.name}.`;
argand.close();
