// Starts headless Chromium with WebGPU on SwiftShader, which needs no GPU.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

// With the first flag alone compute works, but drawing to a canvas loses the device.
export const softwareWebGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

export function executablePath() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.ARGAND_CHROMIUM || onPath.find(existsSync);
  if (!found) {
    throw new Error("no chromium on PATH: install it (on Debian: apt-get install chromium) or set ARGAND_CHROMIUM");
  }
  return found;
}

export function launchChromium() {
  return chromium.launch({ executablePath: executablePath(), args: softwareWebGPU });
}
