// What every merge shares: the rules on its queues, and its effect.
#pragma once

#include "instr/sort/scores.h"

namespace ascref {

// `queue-length` and `queue-empty`, on the `count` enabled lengths. Returns whether all are at most
// kMaxQueueLength.
bool judge_lengths(Call& call, const int64_t* lengths, size_t count);

// One merge, or several in a row, whose queues are safe to read.
class Merge {
 public:
  Merge(Call& call, const Layout& layout) : call_(call), layout_(layout) {}

  // Each adds queues and judges their order and scores.
  void add_queue(size_t k, const Operand& source, size_t length);
  void add_repeats(const Operand& source, size_t length, size_t repeats);

  // Cuts the queues to what a suspended merge takes.
  void suspend();

  const Queues& queues() const { return queues_; }
  size_t output_length() const { return repeats_ * total_length(queues_); }

  // The output, in scratch memory, followed by room for twice as much.
  uint8_t* preview() const;
  void judge_tie_order() const;
  // The same for one merge, of whose previewed `records` only the first `kept` are output.
  void judge_tie_order(const uint8_t* records, size_t kept) const;

  void write(uint8_t* dst) const;
  void set_status() const;

 private:
  bool judge_sorted(size_t k, const Operand& source, const Queue& queue, size_t repeat);

  Call& call_;
  const Layout layout_;
  Queues queues_{};
  Queues left_{};                            // what suspension leaves of each
  std::array<const Operand*, 4> sources_{};  // with repeats, the first holds every queue
  size_t repeats_ = 1;
  bool sorted_ = true;
  bool suspended_ = false;
};

}  // namespace ascref
