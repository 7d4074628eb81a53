import { readFile } from "node:fs/promises";

/** Presses a button of the Share menu. */
export async function press(page, name) {
  const menu = page.locator("details", { hasText: "Copy link" });
  if ((await menu.getAttribute("open")) === null) await menu.locator("summary").click();
  await menu.getByRole("button", { name }).click();
}

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path());
}

/** The fields of a CSV that has no line break within one. */
export const cells = (csv) =>
  new TextDecoder()
    .decode(csv)
    .trimEnd()
    .split("\r\n")
    .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((field) => field.replace(/^"|"$/g, "")));

/** A saved PNG, with the size and the box of each text on it and the side of each picture, all in its pixels. */
export async function savedPicture(page, name) {
  await page.evaluate(() => {
    const isWatched = window.drawn;
    window.drawn = { texts: [], pictures: [] };
    if (isWatched) return;
    const pen = OffscreenCanvasRenderingContext2D.prototype;
    const { fillText, drawImage } = pen;
    pen.fillText = function (text, x, y) {
      const [matrix, ink] = [this.getTransform(), this.measureText(text)];
      const a = matrix.transformPoint({ x: x - ink.actualBoundingBoxLeft, y: y - ink.actualBoundingBoxAscent });
      const b = matrix.transformPoint({ x: x + ink.actualBoundingBoxRight, y: y + ink.actualBoundingBoxDescent });
      const size = Number(/([\d.]+)px/.exec(this.font)[1]) * Math.hypot(matrix.a, matrix.b);
      const [left, right, top, bottom] = [
        Math.min(a.x, b.x),
        Math.max(a.x, b.x),
        Math.min(a.y, b.y),
        Math.max(a.y, b.y),
      ];
      if (text) drawn.texts.push({ text, size, left, right, top, bottom });
      fillText.call(this, text, x, y);
    };
    pen.drawImage = function (image, ...place) {
      drawn.pictures.push(place[2] * this.getTransform().a);
      drawImage.call(this, image, ...place);
    };
  });
  const png = await saved(page, name);
  return { png, width: png.readUInt32BE(16), height: png.readUInt32BE(20), ...(await page.evaluate(() => drawn)) };
}
