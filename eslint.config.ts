import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** The folders of src/, each with all that it may import of the others. A file's name allows that file alone. */
const layers: Record<string, readonly string[]> = {
  cli: ["check", "driver", "diff", "library/api.js"],
  check: ["driver", "diff", "frontend"],
  driver: ["diff", "backend", "transform", "frontend", "ir", "runtime/workers/image.js"],
  diff: ["frontend"],
  backend: ["transform", "ir"],
  transform: ["frontend", "ir"],
  frontend: ["ir"],
  ir: [],
  library: ["runtime/workers"],
  runtime: ["driver/lifetime.js", "driver/webgpu/software-driver.js"],
};

/** These are functions from values to values: they touch no file, process or environment. */
const pureLayers = ["diff", "backend", "transform", "frontend", "ir"];
const impureModules = /^(node:(?!(buffer|crypto|module|path|stream|util|zlib)\b)|execa$|piscina$)/;

/** Unlike `no-restricted-imports`, this also sees `import()`. */
function refuseImports(path: RegExp, message: string): { selector: string; message: string } {
  const imports = ":matches(ImportDeclaration, ExportNamedDeclaration, ExportAllDeclaration, ImportExpression)";
  return { selector: `${imports}[source.value=/${path.source.replaceAll("\\/", "\\x2F")}/]`, message };
}

function rulesOf(layer: string, allowed: readonly string[]): Record<string, ["error", ...unknown[]]> {
  const anyLayer = Object.keys(layers).join("|");
  const upwards = new RegExp(`^(\\.\\./)+(?!(${[layer, ...allowed].join("|")})(/|$))(${anyLayer})/`);
  const direction = refuseImports(upwards, `Of the other folders, ${layer}/ may import: ${allowed.join(", ")}.`);
  if (!pureLayers.includes(layer)) return { "no-restricted-syntax": ["error", direction] };
  return {
    "no-restricted-syntax": ["error", direction, refuseImports(impureModules, `${layer}/ touches no file or process.`)],
    "no-restricted-globals": ["error", "process", "console"],
  };
}

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ["src/**", "scripts/**", "bench/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  Object.entries(layers).map(([layer, allowed]) => ({ files: [`src/${layer}/**`], rules: rulesOf(layer, allowed) })),
);
