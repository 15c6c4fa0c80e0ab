import { type Browser, chromium } from "playwright-core";
import { ensureBrowser } from "./find.js";

/** WebGL2 and WebGPU with no GPU. Without the two Vulkan flags, WebGPU loses its device on the first frame. */
const SOFTWARE_FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
];
const FLAGS = ["--enable-unsafe-webgpu", "--ignore-gpu-blocklist", "--disable-background-networking", "--disable-quic"];

/** WebGL2 alone, on Mesa's rasteriser. */
const MESA_FLAGS = ["--use-gl=angle", "--use-angle=gl-egl"];

/** Runs on llvmpipe where Mesa is installed. SwiftShader is far slower at instancing, which would be unfair to peers. */
export function launchOnMesa(): Promise<Browser> {
    const mesa = { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1", MESA_SHADER_CACHE_DISABLE: "true" };
    const env = { ...process.env, ...mesa };
    return chromium.launch({ executablePath: ensureBrowser(), args: [...FLAGS, ...MESA_FLAGS], env });
}

/** Renders in software, so that pictures are the same everywhere, unless `KINDLING_GPU` is set. */
export function launchBrowser(): Promise<Browser> {
    const rendering = process.env.KINDLING_GPU ? ["--enable-gpu"] : SOFTWARE_FLAGS;
    return chromium.launch({ executablePath: ensureBrowser(), args: [...FLAGS, ...rendering] });
}
