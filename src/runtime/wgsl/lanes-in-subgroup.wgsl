// Warps on an adapter whose subgroups always have 32 lanes.

fn readLane(value: u32, source: u32) -> u32 { return subgroupShuffle(value, source); }

fn lanesWhere(predicate: bool) -> u32 { return subgroupBallot(predicate).x; }

// Zero if no lane of the warp is running, so that it may skip what only running lanes need.
fn lanesThatMayRun(isRunning: bool) -> u32 { return lanesWhere(isRunning); }
