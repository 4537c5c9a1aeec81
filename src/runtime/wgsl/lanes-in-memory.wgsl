// Warps on any adapter: the lanes pass their values through workgroup memory. Exchanges use two places in turn, so each
// needs one barrier: a place is written again only after the next exchange, by when all threads have read it.

override warpCount: u32 = (blockThreads + 31) / 32;

var<workgroup> laneValues: array<u32, 2 * 32 * warpCount>;

var<workgroup> warpBallots: array<atomic<u32>, 2 * warpCount>;

var<private> exchangeCount: u32;

// A place for the thread's warp, of the two that it has.
fn nextWarpPlace() -> u32 {
  exchangeCount++;
  return threadInBlock / 32 * 2 + exchangeCount % 2;
}

fn readLane(value: u32, source: u32) -> u32 {
  let first = 32 * nextWarpPlace();
  laneValues[first + lane()] = value;
  workgroupBarrier();
  return laneValues[first + source];
}

fn lanesWhere(predicate: bool) -> u32 {
  let ballot = &warpBallots[nextWarpPlace()];
  if predicate { atomicOr(ballot, 1u << lane()); } else { atomicAnd(ballot, ~(1u << lane())); }
  workgroupBarrier();
  return atomicLoad(ballot) & ~shiftLeftUnsigned(~0u, blockThreads - (threadInBlock - lane()));
}

// Every warp must come to each exchange, whether or not it has a lane that is running.
fn lanesThatMayRun(isRunning: bool) -> u32 { return ~0u; }
