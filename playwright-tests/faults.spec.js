import { expect, expectClassesOfTheCPU, follow, sharpMaps, test } from "./fixtures.js";

/** Each runs in a worker, and spoils its WebGPU from then on. */
const spoilers = {
  "drops its work": [
    () => {
      GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {};
    },
    /swiftshader.* finished 0 of/i,
  ],
  "refuses a shader": [
    () => {
      GPUDevice.prototype.createComputePipelineAsync = () => Promise.reject(new Error("too complex"));
    },
    /too complex/,
  ],
  "is lost again and again": [
    () => {
      const { createShaderModule } = GPUDevice.prototype;
      GPUDevice.prototype.createShaderModule = function (descriptor) {
        this.destroy();
        return createShaderModule.call(this, descriptor);
      };
    },
    /device was lost/,
  ],
};

for (const [what, [spoil, cause]] of Object.entries(spoilers)) {
  test(`when the adapter ${what}, the CPU draws the maps and the page says why`, async ({ page, faults }) => {
    await page.goto("./#v=1&view=schemes");
    await expect(page.locator(".adapter")).toHaveText(/Software WebGPU/);
    await page.workers()[0].evaluate(spoil);
    await follow(page, "v=1&schemes=naive&format=f16");
    await expect(page.locator(".notices")).toContainText("WebGPU failed here");
    await expect(page.locator(".notices")).toContainText(cause);
    await expect(page.locator(".adapter")).toHaveText(/CPU/);
    await sharpMaps(page);
    await expectClassesOfTheCPU(page, "naive", { format: "f16", view: "magnitudes" });
    expect(faults.splice(0)).toContainEqual(expect.stringContaining("moving to the CPU"));
  });
}
