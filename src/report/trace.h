// A run as Chrome trace JSON. Each event is one write that also closes the array, so the file is
// valid however the process ends. Time is a count of events: the picture shows order only.
//
// The counts are kept at the end of the file and not here, so that any cores and processes can
// share one trace: a forked child, or a second core that was given the same path.
#pragma once

#include <atomic>
#include <string>

#include "ascref/diagnostic.h"
#include "report/site.h"

namespace ascref {

class Trace {
 public:
  // The tracks of one core, or of one block.
  struct Process {
    uint32_t id = 0;  // 0 until its first event
    uint32_t named_pipes = 0;
    int64_t block = -1;
    int owner = 0;  // the host process; a forked child starts tracks of its own
  };

  // Gives a call's operands as further members of a JSON object, each after a comma.
  struct Operands {
    std::string (*describe)(void* source);
    void* source;
  };

  Trace() = default;
  ~Trace();
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

  // Empties the file, unless another trace has it open. Returns the reason for a failure.
  std::string open(const std::string& path);
  bool is_open() const { return file_ >= 0; }

  TracePoint work(Process& process, Pipe pipe, const Site& site, Operands operands = {}) noexcept;
  void arrow(const char* name, const TracePoint& from, const TracePoint& to) noexcept;
  void mark(Process& process, const ascref_diagnostic& diagnostic) noexcept;

  // The errno of the write that stopped the trace, once; otherwise 0.
  int take_failure() { return failure_.load() != 0 ? failure_.exchange(0) : 0; }

 private:
  template <class Events>
  int append(const Events& events) const noexcept;
  template <class Events>
  void record(const Events& events) noexcept;

  int file_ = -1;
  std::atomic<bool> stopped_{false};
  std::atomic<int> failure_{0};
};

}  // namespace ascref
