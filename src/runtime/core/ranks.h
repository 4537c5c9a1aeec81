// The ranks of this MPI job that share the machine, as its launcher tells.
#pragma once

#include <stdlib.h>

#include <initializer_list>

namespace __cupbop {

inline unsigned localRanks() {
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS", "MV2_COMM_WORLD_LOCAL_SIZE",
                           "PALS_LOCAL_SIZE", "SLURM_STEP_TASKS_PER_NODE"})
    if (const char* value = getenv(name); value && atoi(value) > 0) return atoi(value);
  return 1;
}

}  // namespace __cupbop
