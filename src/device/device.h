// A device: the core that host code holds, the cores of a launch's blocks, and what those share.
#pragma once

#include "core/core.h"
#include "device/block_history.h"
#include "device/cube_link.h"
#include "device/global_memory.h"
#include "device/meetings.h"
#include "device/scheduler.h"
#include "device/watched_stores.h"

namespace ascref {

// The launch that is running, or else a single block.
struct LaunchShape {
  int64_t blocks = 1;
  int64_t vectors_per_block = 1;
  bool is_vector_only = false;  // no cube core takes part in its barriers
  bool is_checked = true;       // any rule on blocks or caches is on
  bool is_out_of_memory = false;
  bool runs_cubes = false;  // they are numbered after the vector cores

  int64_t vector_cores() const { return blocks * vectors_per_block; }
  int64_t cores() const { return vector_cores() + (runs_cubes ? blocks : 0); }
  bool is_cube(int64_t core) const { return runs_cubes && core >= vector_cores(); }
  int64_t cube_of(int64_t vector_core) const {
    return vector_cores() + vector_core / vectors_per_block;
  }
  int64_t first_vector_of(int64_t cube) const {
    return (cube - vector_cores()) * vectors_per_block;
  }
};

// A line at which a block has been seen to wait for global memory to change.
struct Spin {
  Site site;
  bool reads_a_flag;
};

class Device {
 public:
  Device(const Options& options, std::shared_ptr<Outputs> outputs);

  // The core of a worker of the scheduler. It is made on first use, and kept for later launches.
  Core& block_core(size_t worker);
  void end_launch();

  void learn(Core& core, Pipe pipe, const Knowledge& knowledge) {
    order.learn(core.block, core.pipes, pipe, knowledge, history.time());
  }

  // The launch cannot go on, and will say so.
  void run_out_of_memory() {
    if (!scheduler.is_running()) return;
    launch.is_out_of_memory = true;
    scheduler.stop();
  }

  // Lets the other blocks run until `is_ready()`. Returns false if that can never be.
  template <class Condition>
  bool wait_until(Core& core, const Condition& is_ready) {
    const bool is_met = core.block >= 0 ? scheduler.wait_until(is_ready) : is_ready();
    resume(core);
    return is_met;
  }

  Shared shared;
  Core host;
  GlobalLookup globals;

  Scheduler scheduler;
  LaunchShape launch;
  BlockHistory history;
  BlockOrder order;
  Meetings meetings;
  WatchedStores watched;
  std::vector<CubeLink> cube_links;  // for each vector core, if the launch runs cube cores

  std::unique_ptr<UnfinishedThreads> spare_threads;  // the last to end, for their memory

  std::vector<Spin> spins;
  uint64_t idle_accesses = 0;  // since any block last did something new

 private:
  static void resume(Core& core);

  Arena::Supply arenas_;
  std::vector<std::unique_ptr<Core>> block_cores_;
};

}  // namespace ascref
