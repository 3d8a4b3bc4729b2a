// A run as Chrome trace JSON. Each event is one write that also closes the array, so the file is
// valid however the process ends. Time is a count of events: the picture shows order only.
#pragma once

#include <atomic>
#include <mutex>
#include <string>

#include "ascref/diagnostic.h"
#include "report/site.h"

namespace ascref {

class Trace {
 public:
  // The tracks of one core, or of one block.
  struct Process {
    uint64_t id = 0;  // 0 until its first event
    uint32_t named_pipes = 0;
    int64_t block = -1;
  };

  Trace() = default;
  ~Trace();
  Trace(const Trace&) = delete;
  Trace& operator=(const Trace&) = delete;

  // Returns the reason for a failure, or nothing.
  std::string open(const std::string& path);
  bool is_open() const { return file_ >= 0; }

  // Each returns the time of its event, which arrow() takes.
  uint64_t work(Process& process, Pipe pipe, const Site& site) noexcept;
  void arrow(const Process& process, Pipe from, uint64_t start, Pipe to, uint64_t end) noexcept;
  void mark(Process& process, const ascref_diagnostic& diagnostic) noexcept;

  // The errno of the write that stopped the trace, once; otherwise 0.
  int take_failure() { return failure_.load() != 0 ? failure_.exchange(0) : 0; }

 private:
  template <class Events>
  void append(const Events& events) noexcept;
  std::string name_tracks(Process& process, Pipe pipe);

  std::mutex mutex_;
  int file_ = -1;
  int64_t end_ = 0;  // where the closing bracket starts
  uint64_t time_ = 0;
  uint64_t processes_ = 0;
  bool stopped_ = false;
  std::atomic<int> failure_{0};
};

}  // namespace ascref
