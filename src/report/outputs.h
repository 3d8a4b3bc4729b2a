// What several cores may share: standard error, the table of repeated warnings, the summary and the
// trace. Any thread may call in.
#pragma once

#include <map>
#include <mutex>
#include <tuple>

#include "report/diagnostic.h"
#include "report/trace.h"

namespace ascref {

struct Totals {
  uint64_t calls = 0;
  uint64_t errors = 0;
  uint64_t warnings = 0;
  uint64_t unbounded_operands = 0;
  uint64_t dropped_accesses = 0;
  uint64_t dropped_diagnostics = 0;

  Totals& operator+=(const Totals& other);
};

class Outputs {
 public:
  explicit Outputs(bool json) : json_(json) {}

  // A warning is printed the first time that its call site raises it.
  void print(const ascref_diagnostic& diagnostic) noexcept;

  void add(const Totals& totals);
  void print_summary(const char* chip, const char* isa) noexcept;

  Trace trace;

 private:
  using WarningKey = std::tuple<std::string, uint32_t, std::string, ascref_rule>;

  bool is_repeat(const ascref_diagnostic& warning);

  const bool json_;
  std::mutex mutex_;
  std::map<WarningKey, uint64_t> warnings_;
  Totals totals_;
};

}  // namespace ascref
