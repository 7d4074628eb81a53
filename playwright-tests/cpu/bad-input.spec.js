import { fromLink } from "../../web/page/link.ts";
import { initial, viewNames } from "../../web/page/state.ts";
import { expectToFit } from "../access.js";
import { expect, follow, settled, tab, test } from "../fixtures.js";

const markup = `"'><img/class=injected/src=x/onerror=console.log(1)><b/class=injected>`;
const escaped = encodeURIComponent(markup);
const long = "7x".repeat(40_000);

async function expectMessage(page, message) {
  await expect(page.getByRole("alert").first()).toHaveText(message);
  expect((await page.getByRole("alert").first().textContent()).length).toBeLessThan(1000);
}

async function expectIntact(page) {
  await expect(page.locator('[class^="injected"]')).toHaveCount(0);
  await expectToFit(page, "the page");
}

// The policy would hide a hole in the page's own handling of text.
test.use({ bypassCSP: true, viewport: { width: 390, height: 800 } });

test("broken, oversized and markup-laden links each get a message", async ({ page }) => {
  await page.goto("./#v=1&view=census");
  await settled(page);
  for (const [link, message] of [
    ["v=3&view=census", /version “3”/],
    ["v%3D1%26view%3Dcensus&view=census", /“v=1&view=census” is no setting/],
    ["view=census&format=f33", /format is “f33”, and should be one of e4m3/],
    ["view=census&format=%E0%A4%", /format is “.+”, and should be/],
    ["view=census&viewport=1,0,0,1", /four numbers/],
    ["view=census&viewport=,1,,1", /four numbers/],
    ["view=census&samples=1e99", /samples is “1e99”/],
    ["schemes=naive&map=plane&fixed=1+", /1\+/],

    [`view=census&source=${"x".repeat(200_000)}`, /longer than 200,000/],
    [`view=census&${"a&".repeat(90_000)}`, /“a” is no setting/],
    [`view=census&schemes=${[...Array(33).keys()]}`, /at most 32 names/],
    [`view=inspector&dividend=${long}`, /7x7x/],
    [`view=survey&schemes=${long}`, /7x7x.*naive/],
    [`view=survey&distribution=${long}`, /7x7x/],
    [`view=audit&format=${long}`, /7x7x…”/],

    [`view=census&${escaped}=1`, /<img.*is no setting/],
    [`view=census&format=${escaped}`, /format is “.*<img/],
    [`view=inspector&divisor=${escaped}`, /<img/],
    [`view=survey&schemes=${escaped}`, /<img.*naive/],
    [`schemes=naive&against=${escaped}`, /<img/],
    [`view=ulps&function=${escaped}`, /<img/],
    [`view=editor&base=${escaped}`, /<img/],

    ["v=2&subject=exq(z)", /exq.*exp/],
    ["v=2&subject=z*z&also=z*y", /\by\b/],
    ["v=2&subject=z*z&at=z", /semicolons between/],
    [`v=2&subject=${long}`, /2000 characters/],
    [`v=2&subject=z%2B${escaped}`, /<img/],
    [`v=2&subject=z*z&also=z%2B${escaped}`, /<img/],
    [`v=2&view=inspect&subject=z*z&at=z=${escaped}`, /<img/],
  ]) {
    await test.step(link.slice(0, 60), async () => {
      await follow(page, link);
      await expectMessage(page, message);
      await expectIntact(page);
    });
  }

  const takesText = (field) => field !== "subject" && fromLink(`#v=2&${field}=${escaped}`).complaints.length === 0;
  const settings = Object.keys(initial)
    .filter(takesText)
    .map((field) => `${field}=${escaped}`)
    .join("&");
  for (const view of viewNames) {
    await test.step(`markup in every setting of ${view}`, async () => {
      for (const subject of ["", "&subject=z/w&also="]) {
        await follow(page, `v=2&view=${view}&${settings}${subject}`);
        await settled(page);
        await expectIntact(page);
      }
    });
  }

  await test.step("a scheme from a link is only text, and an oversized one is refused", async () => {
    await follow(page, `view=editor&source=${escaped}${long}`);
    await expect(page.getByRole("textbox", { name: "The scheme, in Go" })).toHaveValue(markup + long);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await page.getByRole("button", { name: "Run" }).click();
    await expectMessage(page, /32 KiB/);
  });
  await page.getByRole("button", { name: "choose another tab" }).click();
  await tab(page, "Libraries").click();
  await page.getByRole("button", { name: "Write a scheme" }).click();
});

test("broken, oversized and markup-laden files each get a message", async ({ page }) => {
  await page.goto("./#v=1&view=audit&auditFormat=f32");
  const npy = (header) => `\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`;
  const choose = (name, content) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content, "latin1") });
  for (const [name, content, message] of [
    ["empty.csv", "", /empty\.csv/i],
    ["short.csv", "a,b,c,d\n1,2,3,4\n1,2,3\n", /short\.csv, row 3/i],
    ["book.xlsx", "PK\x03\x04\x14\x00\x00\x00", /book\.xlsx/i],
    ["cut.npy", `${npy("{'descr': '<f4', 'fortran_order': False, 'shape': (9, 4), }\n")}1234`, /cut\.npy/i],
    ["vast.npy", npy("{'descr': '<f8', 'fortran_order': False, 'shape': (99999999999999, 4), }\n"), /vast\.npy/i],
    ["line.csv", `a,b,c,d\n${"1".repeat(8 << 20)}`, /line\.csv, row 2/i],
    ["page.html", `<!doctype html>\n<script>console.log(1)</script>\n${markup}`, /page\.html/i],
    ["cell.csv", "a,b,c,d\n1,2,<b/class=injected>,4\n", /row 2, column c.*<b\/class=injected>/],
    [`${markup}.csv`, "a,b,c,d\n1,2,x,4\n", /<img.*row 2/],
  ]) {
    await test.step(name, async () => {
      await choose(name, content);
      await expectMessage(page, message);
      await expectIntact(page);
    });
  }
  await choose("names.csv", "<b/class=injected>,q1,r1,s1\n1,2,3,4\n");
  await expect(page.locator(".caption", { hasText: "Columns:" })).toContainText("<b/class=injected>");
  await expectIntact(page);
});
