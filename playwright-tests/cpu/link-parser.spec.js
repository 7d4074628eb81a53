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
const textFields = fields.filter((field) => fromLink(`#${field}=any,text`).state[field] === "any,text");

const awkward = fc.constantFrom(..."&=#%+,; \n\t\"'<>\\?/", "%2", "%2C", "%zz", "%ff", "\u0000", "\ufeff", "v=2", "😀");
const text = fc.string({ unit: fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 3 })) });
const value = fc.oneof(
  text,
  fc.constantFrom(...viewNames, ...formats, "cpu", "ftz+fma", "figure", "dark", "1e3", "0x10", "-0", "Infinity", ""),
  fc.array(fc.double(), { minLength: 3, maxLength: 5 }).map(String),
  fc.integer().map(String),
);
const name = fc.oneof(
  { weight: 8, arbitrary: fc.constantFrom(...fields) },
  fc.constantFrom("__proto__", "constructor"),
  text,
);

/** The fragment as a browser hands it back, with its own escapes. */
const throughBrowser = (fragment) => new URL(fragment, "http://127.0.0.1/").hash;

test("links of version 1 open as they always did", () => {
  // Lines may be added to this file, but never changed.
  const { defaults, links } = JSON.parse(readFileSync(new URL("links-v1.json", import.meta.url)));
  expect(fromLink("#v=1").state).toEqual(defaults);
  for (const [link, changes] of Object.entries(links)) {
    expect(fromLink(link), link).toEqual({ state: { ...defaults, ...changes }, complaints: [] });
  }
  const exercised = Object.values(links).flatMap(Object.keys);
  expect(exercised).toEqual(expect.arrayContaining(fields));
  expect(["maps", ...Object.values(links).map((changes) => changes.view)]).toEqual(
    expect.arrayContaining([...viewNames]),
  );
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
