// Loaded into the process that drives the GPU, this keeps Dawn's validation on, as a refused buffer does.

/* global process */

const load = process.dlopen;
process.dlopen = (module, ...rest) => {
  load(module, ...rest);
  const { create, globals } = module.exports;
  module.exports = { globals, create: () => create([]) };
};
