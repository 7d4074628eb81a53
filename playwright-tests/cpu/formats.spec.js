import { expectAccessible } from "../access.js";
import { expect, expectClassesOfTheCPU, follow, row, setting, settled, sharpMaps, test } from "../fixtures.js";

test("other formats and modifiers are one step away, and the results follow them", async ({ page }) => {
  await page.goto("./#v=2&view=inspect&format=e4m3&schemes=exact&dividend=448&divisor=0.375");
  await expect(row(page, "exact")).toContainText("nan");
  await page.getByLabel("Arithmetic").first().selectOption("sat");
  await expect(row(page, "exact")).toContainText("448");
  await page.getByLabel("Arithmetic").first().selectOption("down+sat");
  expect(setting(page, "arithmetic")).toBe("down+sat");

  const bits = page.getByRole("toolbar", { name: "Bits of a" }).getByRole("button");
  await expect(page.getByRole("radio", { name: "e2m1fn" })).toBeHidden();
  await page.locator(".formats summary").click();
  await page.getByRole("radio", { name: "e2m1fn" }).check();
  await expect(bits).toHaveText([..."0111"]);
  await page.getByLabel("Exponent bits").selectOption("8");
  await page.getByLabel("Fraction bits").selectOption("10");
  await expect(page.locator(".formats summary")).toHaveText("tf32");
  await expect(bits).toHaveCount(19);
  await settled(page);
  await expectAccessible(page);

  await follow(page, "v=2&format=e4m3fnuz&schemes=smith");
  await sharpMaps(page);
  await expectClassesOfTheCPU(page, "smith", { format: "e4m3fnuz" });

  await follow(page, "v=2&view=census&censusFormat=e2m1fn&schemes=naive,exact");
  await expect(page.locator("main")).toContainText("65,536 divisions");
  await page.getByRole("button", { name: "Take the census" }).click();
  await expect(row(page, "exact").first()).toContainText("100%");
});

test("the tour changes the numbers of bits, and encloses a quotient", async ({ page }) => {
  await page.goto("./#v=2&view=tour");
  await page.getByLabel("Exponent bits").selectOption("2");
  await page.getByLabel("Fraction bits").selectOption("2");
  const quarters = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14];
  await expect(page.locator(".values td")).toHaveText(quarters.map((n) => String(n / 4)));

  await follow(page, "v=2&view=tour&lesson=rounding&exhibit=directions&format=e4m3&dividend=1-1i&divisor=3");
  await expect(page.getByRole("region", { name: "Enclosure" }).locator("td")).toHaveText([
    ...["0.34375", "−0.3125"],
    ...[/^0\.33333/, /^−0\.33333/],
    ...["0.3125", "−0.34375"],
  ]);
});
