// A `#line` names only the line that follows it, and the compiler counts on from there. Generated kernels have many
// lines for each of the user's, so a debugger would place most of them further down the file, even in other functions.
// When there is to be debug information, each line of a generated function therefore gets a `#line` of its own.

const elsewhere = '#line 1 "<compiled kernels>"';

export function pinLines(generated: string): string {
  let pin: string | undefined;
  const lines = generated.split("\n").flatMap((line) => {
    const directive = /^#line \d+/.exec(line)?.[0];
    pin = directive ?? pin;
    if (directive !== undefined || pin === undefined) return [line];
    if (line !== "}") return [pin, line];
    const closing = [pin, line, elsewhere];
    pin = undefined;
    return closing;
  });
  return lines.join("\n");
}
