import { execa } from "execa";
import { once } from "node:events";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { expect, test } from "vitest";
import { cupbop, requireTool, root, scratch, succeeded } from "../support/index.js";
import { webgpuFlags } from "./adapter.js";

test("the emitted WGSL and its manifest are as recorded", async () => {
  const folder = scratch();
  succeeded(
    await cupbop(["translate", ...webgpuFlags, path.join(import.meta.dirname, "programs/shapes.cu"), "-o", folder]),
  );
  const names = readdirSync(path.join(folder, "wgsl"));
  expect(names.sort()).toEqual([
    "earlyReturn.wgsl",
    "manifest.json",
    "oddLanes.subgroups.wgsl",
    "oddLanes.wgsl",
    "radii.wgsl",
    "saxpy.wgsl",
    "walk.wgsl",
  ]);
  for (const name of names) {
    // What follows the entry point is the library's text.
    const [own] = readFileSync(path.join(folder, "wgsl", name), "utf8").split("\nconst parameterVectors");
    await expect(own).toMatchFileSnapshot(`snapshots/${name}.snap`);
  }
  expect(readFileSync(path.join(folder, "src/shapes.kernels.inc"), "utf8")).not.toContain(root);
});

test("explain says what keeps each kernel from the GPU", async () => {
  const cwd = scratch({
    "main.cu": `#include <cstdio>
      __global__ void plain(float* x) { *x = expf(*x); }
      __global__ void copies(double* x) { x[0] = x[1]; }
      __global__ void fences(int* x) { x[0] = 1; __threadfence(); x[1] = 1; }
      __global__ void doubles(float* x) { *x *= 0.1; }
      __global__ void prints() { printf("hello"); }
      __global__ void waits(volatile int* flag) { while (!*flag) {} }
      __global__ void counts(unsigned long long* x) { atomicAdd(x, 1ull); }
      __global__ void special(float* x) { *x = lgammaf(*x); }`,
  });
  const { kernels } = JSON.parse(succeeded(await cupbop(["explain", ...webgpuFlags, "--json", "main.cu"], { cwd })));
  const onCpu = (reason: RegExp) => ({ mode: "vector", reason: expect.stringMatching(reason) });
  const objections = [/double precision/, /printf/, /wait/, /64 bits atomically/, /lgammaf/];
  expect(kernels).toMatchObject([
    { mode: "wgsl" },
    { mode: "wgsl" },
    { mode: "wgsl", reason: expect.stringMatching(/one after another/) },
    ...objections.map(onCpu),
  ]);
});

/** The example's picture, in double precision. */
function pixelsInJuliaSet(width: number, height: number): number {
  let count = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    let [x, y] = [
      (((pixel % width) - width / 2) * 2) / height,
      ((Math.floor(pixel / width) - height / 2) * 2) / height,
    ];
    let steps = 0;
    for (; steps < 255 && x * x + y * y <= 4; steps++) [x, y] = [x * x - y * y - 0.123, 2 * x * y + 0.745];
    if (steps === 255) count++;
  }
  return count;
}

/** Added to the page, to send its status line to the server once it changes. */
const reporter = `<script>
  const line = document.querySelector("[role=status]");
  new MutationObserver(() => fetch("/status?" + new URLSearchParams({ text: line.textContent }))).observe(line, { childList: true });
</script>`;

test("the example page runs its kernel in a browser", async (context) => {
  const chromium = requireTool(context, "chromium", "chromium-browser");
  const example = path.join(root, "examples/web");
  const cwd = scratch({ "index.html": readFileSync(path.join(example, "index.html"), "utf8") + reporter });
  copyFileSync(path.join(example, "julia.cu"), path.join(cwd, "julia.cu"));
  succeeded(await cupbop(["translate", ...webgpuFlags, "julia.cu", "-o", "translated"], { cwd }));

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    if (pathname === "/status") server.emit("status", searchParams.get("text"));
    const file = await readFile(path.join(cwd, pathname)).catch(() => undefined);
    response.writeHead(file ? 200 : 404, { "content-type": "text/html" }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`;
  // The browser resolves no name, so it reaches nothing but the test's server.
  const offline = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  const flags = ["--headless", "--no-sandbox", "--enable-unsafe-webgpu", ...offline, `--user-data-dir=${scratch()}`];
  const browser = execa(chromium, [...flags, address], { reject: false, timeout: 200_000, stdout: "ignore" });
  try {
    const [status] = await Promise.race([once(server, "status"), browser.then(({ stderr }) => [stderr])]);
    expect(status).toMatch(/^\d+ pixels are in the set\.$/);
    expect(parseInt(status) / pixelsInJuliaSet(480, 320)).toBeCloseTo(1, 3);
  } finally {
    browser.kill();
    await browser;
    server.close();
  }
});
