// The barriers and slots of tiles larger than a warp. A block never leaves its OS thread, so they are thread-local and
// need no locks. The first lane of each warp does the waiting, while the others rest at the warp's barrier.

#include <vector>

#include "block.h"

namespace __cupbop::device {
namespace {

struct Tile {
  unsigned arrivals = 0, round = 0;
  std::vector<unsigned char> slots[maxBlockThreads / warpSize];
};

// Tiles of different sizes may be at work together, so they are numbered as a heap, with the largest at 1.
Tile& currentTile(unsigned threadCount) {
  thread_local std::vector<Tile> tiles(maxBlockThreads / warpSize);
  return tiles[(maxBlockThreads + threadRank()) / threadCount];
}

}  // namespace

void syncWideTile(unsigned threadCount) {
  __syncwarp();
  if (__cupbop_lane() == 0) {
    Tile& tile = currentTile(threadCount);
    unsigned round = tile.round;
    if (++tile.arrivals == threadCount / warpSize) {
      tile.arrivals = 0;
      tile.round++;
    }
    while (tile.round == round) yield(&tile.round);
  }
  __syncwarp();
}

void* tileSlot(unsigned threadCount, unsigned warp, unsigned bytes) {
  std::vector<unsigned char>& slot = currentTile(threadCount).slots[warp];
  slot.resize(bytes);
  return slot.data();
}

}  // namespace __cupbop::device
