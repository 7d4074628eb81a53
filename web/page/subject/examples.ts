import { sqrtByAtan } from "../link-v1";
import type { State } from "../state";

export interface Example {
  title: string;
  /** Its point is one at which it fails. */
  settings: Pick<State, "subject" | "at"> & Partial<State>;
}

export const examples: Example[] = [
  {
    title: "The quadratic formula",
    settings: {
      subject: "(-b + sqrt(b^2 - 4*a*c))/(2*a)",
      real: ["a", "b", "c"],
      also: ["2*c/(-b - sqrt(b^2 - 4*a*c))"],
      at: { a: "1", b: "3000", c: "1" },
      ranges: { a: "1", b: "10:1e6", c: "1" },
      vary: "b",
    },
  },
  {
    title: "A removable singularity",
    settings: { subject: "(exp(z) - 1)/z", also: ["expm1(z)/z"], at: { z: "1e-5+1e-5i" } },
  },
  { title: "A logarithm near 1", settings: { subject: "log(1 + z)", also: ["log1p(z)"], at: { z: "1e-6+1e-6i" } } },
  {
    title: "One minus a cosine",
    settings: {
      subject: "(1 - cos(x))/x^2",
      real: ["x"],
      also: ["2*sin(x/2)^2/x^2"],
      at: { x: "0.001" },
      ranges: { x: "1e-9:10" },
    },
  },
  {
    title: "A difference of roots",
    settings: {
      subject: "sqrt(x + 1) - sqrt(x)",
      real: ["x"],
      also: ["1/(sqrt(x + 1) + sqrt(x))"],
      at: { x: "1e6" },
      ranges: { x: "1:1e12" },
    },
  },
  {
    title: "A modulus that overflows",
    settings: { subject: "sqrt(x^2 + y^2)", real: ["x", "y"], also: ["hypot(x, y)"], at: { x: "3e30", y: "4e30" } },
  },
  {
    title: "Heron’s formula on a needle",
    settings: {
      subject: "s = (a + b + c)/2; sqrt(s*(s - a)*(s - b)*(s - c))",
      real: ["a", "b", "c"],
      at: { a: "1000", b: "1000", c: "0.0029" },
      ranges: { a: "1000", b: "1000", c: "0.001:1000" },
      vary: "c",
    },
  },
  {
    title: "Two impedances in parallel",
    settings: { subject: "z*w/(z + w)", also: ["1/(1/z + 1/w)"], at: { z: "1e20+2e20i", w: "3e20-1e20i" } },
  },
  {
    title: "Two branches of one root",
    settings: {
      subject: "sqrt(z - 1)*sqrt(z + 1)",
      also: ["sqrt(z^2 - 1)"],
      at: { z: "-2+0.5i" },
      picture: "both",
      map: "plane",
    },
  },
  {
    title: "The square root, as Kokkos 3.0 had it",
    settings: { subject: "csqrt", also: [sqrtByAtan], at: { z: "-1.5+0.02i" }, picture: "both", map: "plane" },
  },
  {
    title: "Joukowski’s map",
    settings: { subject: "z + 1/z", at: { z: "1e-4+1i" }, picture: "image", map: "plane" },
  },
];
