// What a shader is given by its launch, where its memory is, and how it reports a fault.

override blockX: u32;

override blockY: u32 = 1;

override blockZ: u32 = 1;

override dynamicSharedSize: u32 = 0;

// Bytes to spare at each end of shared memory.
override sharedMargin: u32 = 0;

// A workgroup is one row of threads, so that 32 neighbours are a warp.
override blockThreads: u32 = blockX * blockY * blockZ;

override sharedLength: u32 = max(1, (staticSharedSize + dynamicSharedSize + 2 * sharedMargin + 3) / 4);

struct Launch {
  gridDim: vec3u,
  // Always 0, which the shader's compiler cannot know.
  zero: u32,
  // A grid that is too wide for one dispatch is cut into several.
  firstBlock: vec3u,
  // Any number, which a fault repeats.
  kernel: u32,
  // The bytes of global memory in use, from address 0.
  memorySize: u32,
  // The address and the rows of the table of allocations, for `locate`.
  table: u32,
  tableLength: u32,
  arguments: array<vec4u, parameterVectors>,
}

@group(0) @binding(0) var<uniform> launch: Launch;

@group(0) @binding(1) var<storage, read_write> globalWords: array<GlobalWord>;

// The first fault: 1, its reason, the kernel, blockIdx and threadIdx. Reason 0 is a bad address.
@group(0) @binding(2) var<storage, read_write> firstFault: array<atomic<u32>, 9>;

var<workgroup> sharedWords: array<SharedWord, sharedLength>;

var<private> privateWords: array<PrivateWord, privateLength>;

var<private> threadInBlock: u32;

// The farthest word that the thread has used, counting from `globalStart`. A null pointer's count wraps round.
var<private> farthestWord: u32;

fn startThread(index: u32) -> vec3u {
  threadInBlock = index;
  return vec3u(select(index % blockX, index, blockX == blockThreads), index / blockX % blockY, index / (blockX * blockY));
}

fn lastWord() -> u32 { return launch.memorySize / 4 - 1; }

fn endThread(block: vec3u, thread: vec3u) {
  if farthestWord > lastWord() - globalStart / 4 { reportFault(0u, block, thread); }
}

fn reportFault(reason: u32, block: vec3u, thread: vec3u) {
  if atomicExchange(&firstFault[0], 1u) != 0 { return; }
  atomicStore(&firstFault[1], reason);
  atomicStore(&firstFault[2], launch.kernel);
  for (var axis = 0; axis < 3; axis++) {
    atomicStore(&firstFault[3 + axis], block[axis]);
    atomicStore(&firstFault[6 + axis], thread[axis]);
  }
}

// Rotating the address makes a misaligned one far away. Such an access goes to the last word.
fn globalIndex(address: u32) -> u32 {
  let word = (address >> 2) | (address << 30);
  farthestWord = max(farthestWord, word - globalStart / 4);
  return min(word, lastWord());
}

// For global memory that the kernel does not write through the same pointer.
fn loadInput(address: u32) -> u32 { return loadGlobal(address); }

fn sharedIndex(address: u32) -> u32 { return (address - sharedStart + sharedMargin) >> 2; }

fn privateIndex(address: u32) -> u32 { return (address - privateStart) >> 2; }

fn loadParameter(address: u32) -> u32 {
  let index = (address - parameterStart) >> 2;
  return launch.arguments[index >> 2][index & 3];
}

// Finds one of the host's addresses in the buffer, or gives 0. Each row of the table is an allocation: its address, the
// bytes that may be used from there, and its place in the buffer. The rows are in the order of their addresses.
fn locate(address: Long) -> u32 {
  if address.y == 0 && address.x < globalStart { return address.x; }
  var row = launch.table;
  for (var rows = launch.tableLength; rows > 1; rows -= rows / 2) {
    let middle = row + rows / 2 * 16;
    if orderUnsignedLong(loadGlobalLong(middle), address) <= 0 { row = middle; }
  }
  let within = subtractLong(address, loadGlobalLong(row));
  let isInside = launch.tableLength > 0 && within.y == 0 && within.x < loadGlobal(row + 8);
  return select(0u, loadGlobal(row + 12) + within.x, isInside);
}
