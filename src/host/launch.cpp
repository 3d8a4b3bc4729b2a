#include "host/launch.h"

#include <condition_variable>
#include <system_error>
#include <thread>

#include "core/locks.h"
#include "device/current.h"

namespace ascref {

// A worker is a thread and a core. It runs block after block until one waits at a barrier, and only
// then is another worker started, so most launches never leave the calling thread. One worker at a
// time has the turn, and only that one touches the launch.
class Launch {
 public:
  Launch(Call& call, int64_t blocks, ascref_kernel kernel, void* user)
      : parent_(call.core), site_(call.site), blocks_(blocks), kernel_(kernel), user_(user) {}

  ascref_status run() {
    work(add_worker());
    for (Worker& worker : workers_) {  // every block has started, so no worker is added now
      if (worker.thread.joinable()) worker.thread.join();
    }
    Totals totals;
    for (Worker& worker : workers_) totals += worker.core.totals;
    parent_.totals += totals;
    if (out_of_memory_) throw std::bad_alloc();
    return totals.errors != 0 ? ASCREF_REFUSED : ASCREF_OK;
  }

  // Returns a block that ended without reaching the barrier, or -1.
  int64_t wait_at_barrier(const Core& core) {
    Worker& self = *std::find_if(workers_.begin(), workers_.end(),
                                 [&](const Worker& worker) { return &worker.core == &core; });
    if (next_block_ < blocks_) start_worker();
    self.state = Worker::kWaiting;
    pass_turn();
    await_turn(self);
    return absent_block_;
  }

 private:
  struct Worker {
    enum State { kReady, kWaiting, kFinished };

    explicit Worker(Core& parent) : core(parent.options, nullptr, &parent) {}

    Core core;
    State state = kReady;
    std::thread thread;
    std::condition_variable wake;
  };

  Worker& add_worker() {
    Worker& worker = workers_.emplace_back(parent_);
    worker.core.library_owned = true;
    worker.core.launch = this;
    worker.core.block_count = blocks_;
    return worker;
  }

  void start_worker() {
    Worker& worker = add_worker();
    try {
      worker.thread = std::thread([this, &worker] {
        await_turn(worker);
        work(worker);
      });
    } catch (const std::exception&) {
      workers_.pop_back();
      throw std::bad_alloc();
    }
  }

  void run_block(Core& core) {
    if (core.block >= 0) core.reset();
    core.block = next_block_++;
    core.tracks = {0, 0, core.block};
    core.options = parent_.options;
    core.memory.attached = parent_.memory.attached;
    Core* const previous = swap_current(&core);
    kernel_(&core, user_);
    swap_current(previous);
    if (first_ended_ < 0) first_ended_ = core.block;
    Call call(core, site_, ASCREF_DIALECT_C);
    end_kernel(call);
    call.finish();
  }

  void work(Worker& self) {
    try {
      while (next_block_ < blocks_) run_block(self.core);
    } catch (const std::bad_alloc&) {
      out_of_memory_ = true;
      next_block_ = blocks_;
    }
    self.state = Worker::kFinished;
    pass_turn();
  }

  // The turn goes to the first ready worker. With none, every block waits or has ended.
  void pass_turn() {
    const auto first_ready = [&] {
      return std::find_if(workers_.begin(), workers_.end(),
                          [](const Worker& worker) { return worker.state == Worker::kReady; });
    };
    if (first_ready() == workers_.end()) {
      absent_block_ = first_ended_;
      for (Worker& worker : workers_) {
        if (worker.state == Worker::kWaiting) worker.state = Worker::kReady;
      }
    }
    const auto next = first_ready();
    if (next == workers_.end()) return;
    const std::lock_guard lock(mutex_);
    turn_ = &*next;
    next->wake.notify_one();
  }

  void await_turn(Worker& self) {
    std::unique_lock lock(mutex_);
    self.wake.wait(lock, [&] { return turn_ == &self; });
  }

  Core& parent_;
  const Site site_;
  const int64_t blocks_;
  const ascref_kernel kernel_;
  void* const user_;

  std::list<Worker> workers_;
  int64_t next_block_ = 0;
  int64_t first_ended_ = -1;
  int64_t absent_block_ = -1;
  bool out_of_memory_ = false;

  std::mutex mutex_;
  const Worker* turn_ = nullptr;
};

ascref_status launch_blocks(Call& call, int64_t blocks, ascref_kernel kernel, void* user) {
  call.in_range("the number of blocks", blocks, 1, UINT16_MAX);
  call.is_given(reinterpret_cast<const void*>(kernel), "the kernel");
  if (call.core.launch != nullptr) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "a block cannot launch a kernel")
        .help("launch from host code");
  }
  return call.refused() ? ASCREF_REFUSED : Launch(call, blocks, kernel, user).run();
}

void block_barrier(Call& call) {
  constexpr int64_t kMostBlocksAtOnce = 256;
  Core& core = call.core;
  if (!call.in_range("the number of blocks at a barrier", core.block_count, 1, kMostBlocksAtOnce))
    return;
  const int64_t absent = core.launch != nullptr ? core.launch->wait_at_barrier(core) : -1;
  if (absent < 0) return barrier_all(call);
  call.report(ASCREF_RULE_BARRIER_DEADLOCK,
              "block %" PRId64 " has ended, so this barrier never opens", absent)
      .help("make every block reach each SyncAll, even one that has no work");
}

}  // namespace ascref
