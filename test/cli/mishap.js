// Preloaded into cupbop by cache.test.ts. At the write to the cache that MISHAP_AT counts, the process is killed or the
// disk is full, and a file that was being written is left half done.

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import process from "node:process";

const { CUPBOP_CACHE: cache, MISHAP: mishap, MISHAP_AT: count } = process.env;
/** Which argument of each call names what it writes. */
const destinations = { symlinkSync: 1, mkdirSync: 0, copyFileSync: 1, writeFileSync: 0, renameSync: 1 };
let writes = 0;

for (const [name, position] of Object.entries(destinations)) {
  const call = fs[name];
  fs[name] = (...args) => {
    if (!String(args[position]).startsWith(cache) || ++writes !== Number(count)) return call(...args);
    if (name.endsWith("FileSync")) {
      call(...args);
      fs.truncateSync(args[position], 10);
    }
    if (mishap === "kill") process.kill(process.pid, "SIGKILL");
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC", syscall: name });
  };
}
syncBuiltinESMExports();
