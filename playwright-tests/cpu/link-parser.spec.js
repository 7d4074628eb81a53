import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { formats } from "../../web/module/types/lists.ts";
import { fromLink, toLink } from "../../web/page/link.ts";
import { initial, viewNames } from "../../web/page/state.ts";

// The properties use assert, because Playwright records a step for each expect.
const runs = { seed: 1, numRuns: process.env.ARGAND_LONG ? 200_000 : 500 };
const fields = Object.keys(initial);
const textFields = fields.filter((field) => fromLink(`#v=2&${field}=any,text`).state[field] === "any,text");

const awkward = fc.constantFrom(
  ..."&=#%+,; \n\t\"'<>\\?/",
  "%2",
  "%2C",
  "%zz",
  "%ff",
  "\u0000",
  "\ufeff",
  "v=2",
  "v=3",
  "😀",
);
const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 3 })) });
const value = fc.oneof(
  text,
  fc.constantFrom(...viewNames, ...formats, "cpu", "ftz+fma", "figure", "dark", "1e3", "0x10", "-0", "Infinity", ""),
  fc.array(fc.double(), { minLength: 3, maxLength: 5 }).map(String),
  fc.integer().map(String),
);
const name = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(...fields) },
  fc.constantFrom("__proto__", "constructor", "pictured", "point", "plane", "function"),
  text,
);

/** The fragment as a browser hands it back, with its own escapes. */
const throughBrowser = (fragment) => new URL(fragment, "http://127.0.0.1/").hash;

/** The settings of version 1 that each belonged to one view, and now say what the subject is. */
const folded = ["pictured", "exponent", "axes", "plane", "point", "function"];

/** What a state of version 1 showed, in today's terms. */
function inTodaysTerms(old) {
  const common = Object.fromEntries(Object.entries(old).filter(([field]) => !folded.includes(field)));
  const particular = {
    maps: { view: "map" },
    inspector: { view: "inspect" },
    schemes: { view: "libraries" },
    editor: { view: "map", drawer: "editor", schemes: ["yours", old.base] },
    ulps: { view: "accuracy", subject: old.function },
    pictures: {
      view: "map",
      subject: `c${old.pictured}`,
      picture: "both",
      map: { linear: "plane", logarithmic: "whole" }[old.axes],
      viewport: old.plane,
      at: { z: old.point, ...(old.pictured === "pow" && { w: old.exponent }) },
    },
  };
  return { ...initial, ...common, vary: old.vary === "divisor" ? "" : old.vary, ...particular[old.view] };
}

test("links of version 1 open the study that they always did", () => {
  // Lines may be added to this file, but never changed.
  const { defaults, links } = JSON.parse(readFileSync(new URL("links-v1.json", import.meta.url)));
  for (const [link, changes] of Object.entries(links)) {
    const opened = { state: inTodaysTerms({ ...defaults, ...changes }), complaints: [] };
    expect(fromLink(link), link).toEqual(opened);
    expect(fromLink(toLink(opened.state)), link).toEqual(opened);
  }
  expect(Object.values(links).flatMap(Object.keys)).toEqual(expect.arrayContaining(Object.keys(defaults)));
  expect(fromLink("#v=1&view=ulps").state).toMatchObject({ view: "accuracy", subject: "sin" });
  expect(fromLink("#v=1&view=pictures&viewport=0,1,0,1&against=fma").state).toMatchObject({
    subject: "csqrt",
    also: [expect.stringContaining("atan(y/x)")],
    viewport: null,
    against: "",
  });
  expect(fromLink("#v=1&function=log&pictured=tan").state).toEqual(initial);
});

test("links of version 2 open as they always did", () => {
  // Lines may be added to this file, and so may the defaults of new settings, but none changed.
  const { defaults, links } = JSON.parse(readFileSync(new URL("links-v2.json", import.meta.url)));
  expect(fromLink("#v=2").state).toEqual(defaults);
  for (const [link, changes] of Object.entries(links)) {
    expect(fromLink(link), link).toEqual({ state: { ...defaults, ...changes }, complaints: [] });
  }
  const all = Object.values(links);
  expect(all.flatMap(Object.keys)).toEqual(expect.arrayContaining(fields));
  expect(["map", ...all.map(({ view }) => view)]).toEqual(expect.arrayContaining([...viewNames]));
});

test("any text, viewport and count come back from a link unchanged", () => {
  expect(textFields).toEqual(expect.arrayContaining(["dividend", "source"]));
  const edges = fc
    .uniqueArray(
      fc.double({ min: -1e300, max: 1e300, noNaN: true }).map((edge) => edge + 0),
      { minLength: 2, maxLength: 2 },
    )
    .map((pair) => pair.sort((a, b) => a - b));
  const changes = fc.record({
    ...Object.fromEntries(textFields.map((field) => [field, text])),
    viewport: fc.tuple(edges, edges).map(([[left, right], [bottom, top]]) => ({ left, right, bottom, top })),
    also: fc.array(
      text.filter((formula) => /^[^\n]+$/.test(formula)),
      { maxLength: 6 },
    ),
    at: fc.dictionary(
      fc.stringMatching(/^[a-z]\w{0,3}$/),
      text.filter((value) => !value.includes(";")),
      { noNullPrototype: true },
    ),
    samples: fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER }),
  });
  const survives = (changed) => {
    const state = { ...initial, ...changed };
    assert.deepEqual(fromLink(throughBrowser(toLink(state))), { state, complaints: [] });
  };
  fc.assert(fc.property(changes, survives), runs);
});

test("any fragment gives a state that can be written down, and short complaints", () => {
  const fragment = fc.array(fc.tuple(name, value)).map((pairs) => `#${pairs.map((pair) => pair.join("=")).join("&")}`);
  const isRead = (link) => {
    const { state, complaints } = fromLink(link);
    assert.deepEqual(Object.keys(state), fields);
    assert(complaints.every((complaint) => complaint.length < 400));
    assert.equal(JSON.stringify(fromLink(toLink(state))), JSON.stringify({ state, complaints: [] }));
  };
  fc.assert(fc.property(fragment, isRead), runs);
});
