// Links as the first release wrote them, with what it showed for each: every picture's pixels, and every table's cells.
// Timings, and what an adapter does, are its own, so of those views only the title is compared.
// A picture of the errors of one of Argand's own functions follows that function's last bits.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, follow, pixelsOf, settled, test } from "../fixtures.js";

const stored = JSON.parse(readFileSync(new URL("./stored-links.json", import.meta.url), "utf8"));
const digest = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

/** Two views of the first release are now parts of Map. */
const retitled = {
  "What does the textbook formula compute?": { title: "What does it compute, and where does it fail?" },
  "Is my division any good?": { heading: ".drawer h2" },
};

const percentage = />?\d+(?:\.\d+)?%/g;

/** The first release gave every share three digits. This puts them back wherever they agree with those now shown. */
function withStoredDigits(cells, storedCells) {
  const shares = storedCells.match(percentage) ?? [];
  return cells.replace(percentage, (now) => {
    const then = shares.shift();
    const lastPlace = 10 ** -(now.match(/\.(\d+)/)?.[1].length ?? 0);
    const apart = Math.abs(Number.parseFloat(now) - Number.parseFloat(then));
    // None and all are never the result of rounding.
    const isRounded = ![now, then].some((share) => share === "0%" || share === "100%");
    return isRounded && apart <= lastPlace / 2 + 1e-12 ? then : now;
  });
}

async function shown(page, storedCells) {
  const pictures = [];
  for (const canvas of await page.locator("main .panel canvas:visible").all()) {
    pictures.push(digest(await pixelsOf(canvas)));
  }
  const cells = await page.locator("main td:visible").allInnerTexts();
  return { pictures, cells: withStoredDigits(cells.filter((cell) => /\d/.test(cell)).join(" | "), storedCells) };
}

test.use({ viewport: { width: 560, height: 900 } });

test("the first release's links show what they showed", async ({ page }) => {
  await page.goto("./#v=1&view=census");
  await settled(page);
  for (const [link, { click, ...then }] of Object.entries(stored)) {
    await follow(page, link);
    await settled(page);
    if (click) await page.getByRole("button", { name: click, exact: true }).click();
    const { heading = "h1", title = then.title } = retitled[then.title] ?? {};
    await expect(page.locator(heading), link).toHaveText(title, { useInnerText: true });
    if (then.pictures)
      await expect
        .poll(() => shown(page, then.cells), { message: link, intervals: [100] })
        .toEqual({ pictures: then.pictures, cells: then.cells });
  }
});
