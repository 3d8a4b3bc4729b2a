// What several cores may share: standard error, the table of repeated warnings, the summary and the
// trace. Any thread may call in.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <tuple>

#include "report/diagnostic.h"
#include "report/suppressions.h"
#include "report/trace.h"

namespace ascref {

// One thread counts, at the price of a plain integer, while the summary may read from another.
class Counter {
 public:
  Counter() = default;
  Counter(const Counter& other) noexcept : value_(other) {}
  Counter& operator=(const Counter& other) noexcept {
    value_.store(other, std::memory_order_relaxed);
    return *this;
  }
  ~Counter() = default;

  operator uint64_t() const { return value_.load(std::memory_order_relaxed); }
  void operator+=(uint64_t more) { value_.store(*this + more, std::memory_order_relaxed); }
  void operator++() { *this += 1; }

 private:
  std::atomic<uint64_t> value_{0};
};

struct Totals {
  Counter calls;
  Counter errors;
  Counter warnings;
  Counter suppressed;
  Counter unbounded_operands;
  Counter dropped_accesses;
  Counter dropped_diagnostics;

  Totals& operator+=(const Totals& other);
};

class Outputs {
 public:
  explicit Outputs(bool json, std::shared_ptr<const Suppressions> suppressions = nullptr)
      : json_(json), suppressions_(std::move(suppressions)) {}

  // A call site prints each of its warnings once.
  void print(const ascref_diagnostic& diagnostic) noexcept;

  // Findings are counted as they are made, so that the summary has those of a running block too.
  void count(ascref_severity severity) { ++findings_[severity]; }

  // The summary reads the totals of a core that is watched, until they are added for good.
  void watch(const Totals& totals);
  void add(const Totals& totals);
  void retire(const Totals& totals);
  void print_summary(const char* chip, const char* isa) noexcept;

  Trace trace;

 private:
  using SiteKey = std::tuple<std::string, uint32_t, std::string, ascref_rule>;

  struct Warnings {
    uint64_t count = 0;
    std::set<std::string> printed;  // by operand, and for a race by the earlier access
  };

  bool is_repeat(const ascref_diagnostic& warning);
  std::string summary(const char* chip, const char* isa) const;

  const bool json_;
  const std::shared_ptr<const Suppressions> suppressions_;
  std::mutex mutex_;
  std::map<SiteKey, Warnings> warnings_;
  size_t printed_count_ = 0;
  std::array<std::atomic<uint64_t>, ASCREF_SEVERITY_ERROR + 1> findings_{};  // OFF: suppressed
  std::set<const Totals*> watched_;
  Totals totals_;
};

}  // namespace ascref
