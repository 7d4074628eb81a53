import { expect, row, setting, test } from "../fixtures.js";

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("the inspector works typed operands", async ({ page }) => {
  await page.goto("./#v=2&view=inspect&format=f64&detail=smith");
  await type(page, "Dividend", "1+2x");
  await expect(page.getByRole("alert")).toContainText("1+2x");

  // Baudin and Smith's third hard case: the quotient is 2^346 − 2^−1008 i, and Smith's ratio underflows.
  await type(page, "Dividend", "0x1p1023+0x1p-1023i");
  await type(page, "Divisor", "0x1p677+0x1p-677i");
  await expect(page.locator(".truth .digits")).toHaveText([String(2 ** 346), String(-(2 ** -1008))]);
  await expect(row(page, "smith")).toContainText("underflow");
  await expect(row(page, "smith").locator("mark")).toHaveCount(1);
  await expect(row(page, "lapack").locator("mark")).toHaveCount(0);
  await expect(page.locator(".steps .culprit")).toContainText("ratio = d/c");
  await row(page, "naive").getByRole("button").click();
  await expect(page.locator(".steps .culprit")).toContainText("overflow");
});

test("a survey's worst case opens in the inspector", async ({ page }) => {
  await page.goto("./#v=1&view=survey&schemes=naive,annex-g&samples=10000&format=f16");
  await expect(row(page, "naive")).toContainText(/% to \d/);
  await page.getByText("As a table").click();
  await expect(page.getByRole("region", { name: "Histogram" }).locator("tbody tr").nth(3)).toBeVisible();
  const annexG = page.getByRole("region", { name: "Annex G conformance" });
  await expect(annexG.getByRole("row", { name: "naive" }).locator("mark").first()).toBeVisible();

  await type(page, "Seed", "soon");
  await expect(page.getByRole("alert")).toContainText("seed");
  await type(page, "Seed", "7");
  await page
    .getByRole("region", { name: "Worst cases" })
    .getByRole("row", { name: /^underflow/ })
    .getByRole("link")
    .click();
  await expect(row(page, "naive")).toContainText("underflow");
});

test("an audit takes pasted rows and dropped files, and sends nothing", async ({ page }) => {
  await page.goto("./#v=1&view=audit");
  const rows = page.getByLabel("Rows to audit");
  await rows.fill("a,b,c,d\n1,2,3,4\n1,2,<b>x</b>,4\n");
  await expect(page.getByRole("alert")).toHaveText(/row 3, column c.*<b>x<\/b>/);
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));

  // In f32 the squares of the second row overflow; in f64 the textbook formula copes.
  await rows.fill("a;b;c;d\n1,5;2;3;4\n1e30;1e30;3e30;1e30\n");
  const f32 = page.locator('[data-format="f32"]');
  await expect(row(f32, "naive").getByRole("link")).toHaveText("row 3");
  await expect(row(f32, await f32.locator(".verdict code").textContent()).locator("td b")).toHaveText("0");
  await expect(row(page.locator('[data-format="f64"]'), "naive").locator("td b")).toHaveText("0");

  // More than one piece of the reader, with the user's own results beside the operands.
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    const line = `4,2,2,0,2,1,${"x".repeat(4000)}\r\n`;
    transfer.items.add(new File([`\ufeffa,b,c,d,re,im,remark\r\n${line.repeat(600)}`], "run7.csv"));
    return transfer;
  });
  await rows.dispatchEvent("drop", { dataTransfer });
  await expect(f32).toContainText("all 600 rows");
  await expect(f32).toContainText("Your own results are all within the tolerance");
  expect(requests).toEqual([]);

  await expect(rows).toHaveValue("");
  await page.getByRole("button", { name: "Try an example" }).click();
  await page.reload();
  await page.getByRole("button", { name: "Back to my rows" }).click();
  await expect(rows).toHaveValue(/^a;b;c;d\n1,5/);
});

test("an audit reads files by the command line's rules", async ({ page }) => {
  await page.goto("./#v=1&view=audit&columns=S21,S11");
  const rows = page.getByLabel("Rows to audit");
  const f32 = page.locator('[data-format="f32"]');
  await rows.fill("# GHz S MA R 50\n1 2 90 1e30 0 1 0 1 0\n2 1e30 90 1e30 0 1 0 1 0\n");
  await expect(f32).toContainText("dividend from the magnitude S21_mag");
  await expect(row(f32, "naive").getByRole("link")).toHaveText("row 3");

  await page.getByLabel("Columns").fill("");
  await page.getByLabel("Columns").blur();
  await rows.fill("x,result\n1+2i,3+4i\n");
  await expect(page.getByRole("alert")).toContainText("the names say otherwise");
  await rows.fill("x,y,result\n4i,2i,nan\n");
  await expect(f32).toContainText("Your own results miss on 1 row");
  await rows.fill("1e50 0 1e50 0\n");
  await expect(f32).toContainText("No scheme will do in f32");
  await expect(page.locator('[data-format="f64"] .verdict')).toContainText("Use ");
});

test("a link holds the state, through a reload, Back and Forward", async ({ page }) => {
  await page.goto("./#view=inspector&arithmetic=ftz+fma&dividend=1+2i");
  await expect(page.getByLabel("Dividend", { exact: true })).toHaveValue("1+2i");
  await page.getByRole("radio", { name: "e5m2" }).check();
  await page.reload();
  await expect(page.getByRole("radio", { name: "e5m2" })).toBeChecked();
  await expect(page.getByLabel("Arithmetic")).toHaveValue("ftz+fma");
  expect(setting(page, "v")).toBe("2");
  await page.goBack();
  await expect(page.getByRole("radio", { name: "f32" })).toBeChecked();
  await page.goForward();
  await expect(page.getByRole("radio", { name: "e5m2" })).toBeChecked();
});

test("the editor can start from every scheme of the catalogue", async ({ page }) => {
  await page.goto("./#v=1&view=census");
  const refused = await page.evaluate(async () => {
    const { spawnEditor, spawnLab } = await import("./lab.js");
    const editor = spawnEditor();
    const refused = {};
    for (const { name } of (await spawnLab().call("catalogue", {})).schemes) {
      const { ir, diagnostics } = await editor.call("lower", await editor.call("source", { name }));
      if (!ir) refused[name] = diagnostics;
    }
    return refused;
  });
  expect(refused).toEqual({});
});
