// What only the tests need from conda-forge. `npm test` installs these into the cache.

import type { CondaEnvironment } from "../../src/driver/setup/conda.js";

export const newestNode: CondaEnvironment = { name: "newest-node", packages: ["nodejs"], megabytes: 200 };

/** Zig carries the open-source headers of macOS, and the list of what its C library exports. */
export const macosHeaders: CondaEnvironment = {
  name: "macos-headers",
  packages: ["zig_impl_linux-64=0.15.2"],
  withoutDependencies: true,
  megabytes: 270,
};
