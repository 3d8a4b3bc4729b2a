#include "device/device.h"

#include "device/current.h"
#include "kernels/lanes/float_mode.h"

namespace ascref {

Device::Device(const Options& options, std::shared_ptr<Outputs> outputs)
    : shared(std::move(outputs)), host(options, *this, shared, nullptr) {}

Core& Device::block_core(size_t worker) {
  if (worker == block_cores_.size()) {
    const DefaultFloatMode mode;  // the standard library sizes its pools in floating point
    block_cores_.push_back(std::make_unique<Core>(host.options, *this, shared, &arenas_));
    block_cores_.back()->library_owned = true;
  }
  return *block_cores_[worker];
}

void Device::end_launch() {
  block_cores_.resize(std::min(block_cores_.size(), Scheduler::kKeptWorkers));
  arenas_.pattern.reset();  // host code may close any descriptor
  launch = {};
  history.clear();
  order.clear();
  meetings.clear();
  cube_links.clear();
  shared.caches.clear();
  idle_accesses = 0;
}

// Fibers share their thread's current core.
void Device::resume(Core& core) {
  if (core.block >= 0) swap_current(&core);
}

}  // namespace ascref
