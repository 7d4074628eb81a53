import { expect, follow, row, setting, settled, tab, test } from "../fixtures.js";

const box = (page) => page.getByRole("textbox", { name: "Formula", exact: true });
const source = (page) => page.getByRole("textbox", { name: "The scheme, in Go" });
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("a formula is set as it is typed, keeps its rewrites from tab to tab, and outlasts the page", async ({ page }) => {
  await page.goto("./#v=2&view=libraries&format=f16");
  const shown = page.getByRole("region", { name: "The subject, typeset" });
  await box(page).pressSequentially("1/sqrt(x)");
  await expect(shown.locator("mfrac > msqrt")).toHaveText("x");
  await expect(tab(page, "Map")).toHaveAttribute("aria-current", "page");
  await expect(box(page)).toBeFocused();

  await box(page).fill("x < 1 ? x^2 : 1");
  await expect(page.getByRole("alert").locator("mark")).toHaveCount(1);
  await expect(page.locator("main")).toContainText("Nothing to study yet");
  await button(page, "Make x real").click();
  await expect(page.getByRole("checkbox", { name: "x" })).toBeChecked();
  await expect(shown.locator("msup")).toHaveText("x2");

  await button(page, "Add a rewrite").click();
  await page.keyboard.type("min(x, 1)^2");
  await page.keyboard.press("Enter");
  await tab(page, "Inspect").click();
  await expect(row(page, "min(x, 1)^2")).toBeVisible();

  await tab(page, "Tour").click();
  await tab(page, "Inspect").click();
  await expect(row(page, "min(x, 1)^2")).toBeVisible();
  expect(setting(page, "format")).toBe("f16");

  // Another formula has none of this one's rewrites, and this one's draft does not lose them.
  for (const text of ["sin(z)/z", "x < 1 ? x^2 : 1"]) {
    await box(page).fill(text);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("textbox", { name: "Rewrite" })).toHaveCount(0);
  }

  await page.goto("./#v=2&view=inspect");
  await page.reload();
  await page.getByText("Examples", { exact: true }).click();
  await button(page, "x < 1 ? x^2 : 1").click();
  await expect(page.getByRole("textbox", { name: "Rewrite" })).toHaveValue("min(x, 1)^2");
  expect(setting(page, "real")).toBe("x");
});

test("every example fails at its point, and its first rewrite is read", async ({ page }) => {
  await page.goto("./#v=2&view=inspect");
  await page.getByText("Examples", { exact: true }).click();
  const titles = await page.locator(".gallery small").allTextContents();
  expect(titles.length).toBeGreaterThan(9);
  for (const title of titles) {
    await button(page, title).click();
    await settled(page);
    await expect(page.getByRole("alert"), title).toHaveCount(0);
    await expect(page.locator("tr[data-scheme] mark").first(), title).toBeVisible();
    await page.getByText("Examples", { exact: true }).click();
  }
});

test("a scheme's results are of its text, and the text is never lost", async ({ page, faults }) => {
  await page.route("**/editor.wasm", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto("./#v=2&view=survey&schemes=naive,smith&samples=1000&format=f16");
  await button(page, "Write a scheme").click();
  await expect(page.getByRole("alert")).toContainText("could not be downloaded");
  faults.length = 0;
  await button(page, "Try again").click();
  await expect(source(page)).toHaveValue(/func Smith/);

  const added = "\nfunc Mine[T fp.Float](a, b, c, d T) (re, im T) { return Naive(a, b, c, d) }\n";
  const text = (await source(page).inputValue()) + added;
  const failed = (name) => row(page, name).locator("td b");
  await source(page).fill(text);
  await button(page, "Run").click();
  await expect(page.locator(".drawer .verdict")).toContainText("The function Smith runs");
  await expect(failed("yours")).toBeVisible();
  await expect(failed("yours")).toHaveText(await failed("smith").innerText());
  await page.getByLabel("The function to run").selectOption("Mine");
  await expect(page.locator(".drawer .verdict")).toContainText("The function Mine runs");
  await settled(page);
  await expect(failed("yours")).toHaveText(await failed("naive").innerText());

  await source(page).fill(`${text}// edited`);
  await expect(page.getByText("This text has not been run")).toBeVisible();
  await settled(page);
  await expect(row(page, "yours")).toHaveCount(0);
  await expect(page.locator(".drawer .verdict")).toHaveCount(0);

  await page.goBack();
  await expect(source(page)).toHaveCount(0);
  await page.reload();
  await button(page, "Write a scheme").click();
  await expect(source(page)).toHaveValue(`${text}// edited`);

  await source(page).fill(text.replaceAll("Smith", "Jones"));
  await page.getByText("Drafts", { exact: true }).click();
  await page
    .getByRole("button", { name: /^Smith, Mine/ })
    .first()
    .click();
  await expect(source(page)).toHaveValue(`${text}// edited`);
});

test("Back and Forward restore the scroll and the focus", async ({ page }) => {
  await page.goto("./#v=2&view=libraries&format=e4m3");
  const link = page.locator('.scheme[data-scheme="lapack"]').getByRole("link", { name: "Trace it" });
  await link.focus();
  const scroll = () => page.evaluate(() => Math.round(scrollY));
  const before = await scroll();
  expect(before).toBeGreaterThan(500);
  await page.keyboard.press("Enter");
  await expect(row(page, "lapack")).toBeVisible();
  expect(await scroll()).toBe(0);
  await page.evaluate(() => scrollTo(0, 300));
  await page.goBack();
  await expect(link).toBeFocused();
  expect(await scroll()).toBe(before);
  await page.goForward();
  await expect.poll(scroll).toBe(300);
  await follow(page, "v=2&view=census");
  expect(await scroll()).toBe(0);
});
