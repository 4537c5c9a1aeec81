// What `nvcc -v` says of its toolkit before it does anything else. CMake reads all that it knows of CUDA from these
// lines: the folders, the default architecture, and how to link without nvcc, from the line that repeats LIBRARIES.

import { join } from "node:path";
import { chooseArchitecture } from "../installation.js";
import { findHostCompiler } from "../native/host-compiler.js";
import { thisSystem } from "../native/systems.js";
import type { Options } from "../options.js";
import { standInsFolderName } from "../search-path.js";
import type { Toolkit } from "./settings.js";

export async function describeToolkit({ folder, linksWithHostTools }: Toolkit, options: Options): Promise<string> {
  const libraries = `"-L${join(folder, "lib64")}"`;
  const linker = linksWithHostTools ? (await findHostCompiler(options)).path : join(folder, standInsFolderName, "c++");
  return [
    `TOP=${folder}`,
    `INCLUDES="-I${join(folder, "include")}"`,
    `LIBRARIES=${libraries}`,
    `cupbop -arch compute_${chooseArchitecture(options.architectures) / 10}`,
    `"${linker}" ${libraries} -lcudadevrt -lcudart_static ${thisSystem.libraries.join(" ")}`,
  ]
    .map((line) => `#$ ${line}\n`)
    .join("");
}
