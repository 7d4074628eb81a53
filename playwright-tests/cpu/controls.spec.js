// One page has each control of each view changed in turn. A second opens the link that results, coming from settings that
// share no result with it. Whatever the first still shows of an earlier request, the second does not.
import { viewNames } from "../../web/page/state.ts";
import { expect, follow, settled, test } from "../fixtures.js";

const small = "v=2&format=bf16&schemes=naive&samples=200&tries=100&basins=0.99,1.01,-0.01,0.01";
const elsewhere =
  "format=e5m2&censusFormat=e5m2&auditFormat=e5m2&arithmetic=ftz+fma&schemes=kahan&search=go&slash=kahan";
const formula = "subject=z/w-1&also=1*(z-w)/w&at=z=1.01%2B2i;w=1%2B2i";
const controls = "main :is(select, input, textarea):visible, .reading :is(select, input):visible";

/** Work that starts on a click, and what shows that it has begun to give results. */
const starters = { audit: "Try an example", speed: "Run the benchmark" };

/** All the text and pixels of the view, but for what its controls hold. */
function shown(page) {
  return page.evaluate(() => {
    const main = document.querySelector("main");
    const pixels = (canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
      copy.drawImage(canvas, 0, 0);
      return copy.getImageData(0, 0, canvas.width, canvas.height).data.reduce((sum, byte) => (sum * 31 + byte) | 0);
    };
    const visible = (selector) => [...main.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    return {
      // biome-ignore lint/performance/useDomNodeTextContent: what is hidden does not count
      text: main.innerText,
      pictures: visible('.panel[data-stage="sharp"] canvas').map(pixels),
      curves: visible("svg path").map((path) => path.getAttribute("d")),
    };
  });
}

/** Gives a control another value, as a user would. Returns what was done, or nothing if there is no other. */
function change(control) {
  const slow = /hardware|000000|^all$|f64|f32|fast/;
  if (control.type === "radio") {
    if (control.checked || slow.test(control.value)) return undefined;
    // One other button of a group is enough.
    const group = control.closest("[role=radiogroup]");
    if (group.dataset.changed) return undefined;
    group.dataset.changed = "true";
    control.click();
  } else if (control.type === "checkbox") control.click();
  else {
    const others = [...(control.options ?? [])].filter((o) => !o.selected && !o.hidden && !slow.test(o.value));
    if (control.options && others.length === 0) return undefined;
    const isRows = control.localName === "textarea";
    control.value =
      others[0]?.value ?? (isRows ? control.value : control.value.replace(/\d|^$/, (n) => (n === "3" ? 2 : 3)));
    if (isRows) return undefined;
    control.dispatchEvent(new Event("input"));
    control.dispatchEvent(new Event("change"));
  }
  return `${control.closest(".field")?.firstElementChild?.textContent ?? control.ariaLabel} = ${control.value}`;
}

test.use({ viewport: { width: 200, height: 900 } });

for (const [name, subject, views] of [
  ["division", "", viewNames.filter((view) => view !== "probe")],
  ["a formula", formula, ["map", "inspect", "survey", "accuracy", "audit"]],
]) {
  test(`no change of a control leaves a result of the old request, for ${name}`, async ({ page, context }) => {
    const witness = await context.newPage();
    await Promise.all(
      [page, witness].map((each) => each.goto("./#v=2&view=libraries&search=go").then(() => settled(each))),
    );
    for (const view of views) {
      const start = `${small}&view=${view}&${subject}${view === "tour" ? "&lesson=smith" : ""}`;
      const done = [];
      for (let i = 0; ; i++) {
        await follow(page, start);
        await settled(page);
        const all = await page.locator(controls).all();
        let what;
        for (; i < all.length && !what; i++) {
          if (starters[view] && !(await page.locator("main table").count())) {
            await page.getByRole("button", { name: starters[view] }).click();
            await settled(page);
          }
          what = await all[i].evaluate(change);
        }
        i--;
        if (!what) break;
        done.push(what);
        await expect.poll(() => page.url(), { message: what, timeout: 5000, intervals: [20] }).not.toContain(start);
        await follow(witness, `v=2&view=${view}&${subject}&${elsewhere}`);
        await follow(witness, new URL(page.url()).hash);
        await Promise.all([settled(page), settled(witness)]);
        expect(await shown(page), `${view}: ${what}`).toEqual(await shown(witness));
      }
      expect(done, view).not.toEqual([]);
    }
    await follow(page, "v=2&view=libraries");
  });
}
