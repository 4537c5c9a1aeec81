// Drops the hints to nvcc that a host compiler would warn about or refuse, and that a macro cannot define away.

import type { Program } from "../../frontend/scan.js";
import { findSpecifier } from "../../frontend/scan/declarations.js";
import { inlineWords } from "../../frontend/scan/declarators.js";
import { words } from "../../frontend/scan/syntax.js";
import { type Edit, replace } from "./edit.js";

const nvccPragma = /^#\s*pragma\s+(?:unroll|nounroll|nv_\w+|hd_warning_disable|diag_\w+)\b/;
/** After these, `__noinline__` is the name of one of the host compiler's own attributes. */
const attributeOpenings = words("( [ , ::");

export function dropHints({ syntax, functions }: Program): Edit[] {
  const hints = syntax.tokens.filter(({ kind, text }, index) =>
    kind === "directive"
      ? nvccPragma.test(text)
      : text === "__noinline__" && !attributeOpenings.has(syntax.text(index - 1)),
  );
  // `__forceinline__` becomes `inline`, which may not be said twice.
  const repeats = functions.flatMap((declaration) => {
    if (syntax.at(declaration.start).library) return [];
    const forced = findSpecifier(syntax, declaration, "__forceinline__");
    if (forced === undefined) return [];
    return inlineWords.some((word) => findSpecifier(syntax, declaration, word) !== undefined)
      ? [syntax.at(forced)]
      : [];
  });
  return [...hints, ...repeats].map((token) => replace(token, token.text.replace(/[^\n]/g, "")));
}
