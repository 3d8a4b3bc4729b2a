#include "report/outputs.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "report/rules.h"

namespace ascref {
namespace {

bool wants_colour() {
  return isatty(STDERR_FILENO) == 1 && *or_empty(std::getenv("NO_COLOR")) == '\0' &&
         std::string_view(or_empty(std::getenv("TERM"))) != "dumb";
}

}  // namespace

Totals& Totals::operator+=(const Totals& other) {
  calls += other.calls;
  errors += other.errors;
  warnings += other.warnings;
  unbounded_operands += other.unbounded_operands;
  dropped_accesses += other.dropped_accesses;
  dropped_diagnostics += other.dropped_diagnostics;
  return *this;
}

bool Outputs::is_repeat(const ascref_diagnostic& warning) {
  constexpr size_t kMaxSites = 4096;
  const WarningKey key{warning.file, warning.line, warning.call, warning.rule};
  if (warnings_.size() >= kMaxSites && warnings_.count(key) == 0) return false;
  return ++warnings_[key] > 1;
}

void Outputs::print(const ascref_diagnostic& diagnostic) noexcept {
  const std::lock_guard lock(mutex_);
  try {
    if (diagnostic.severity == ASCREF_SEVERITY_WARNING && is_repeat(diagnostic)) return;
    const ascref_format text = wants_colour() ? ASCREF_FORMAT_COLOUR : ASCREF_FORMAT_TEXT;
    std::fputs(render(diagnostic, json_ ? ASCREF_FORMAT_JSON : text).c_str(), stderr);
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "ascref: %s\n", diagnostic.message);
  }
}

void Outputs::add(const Totals& totals) {
  const std::lock_guard lock(mutex_);
  totals_ += totals;
}

void Outputs::print_summary(const char* chip, const char* isa) noexcept {
  const std::lock_guard lock(mutex_);
  const Totals& t = totals_;
  std::fprintf(stderr,
               json_ ? R"({"summary":{"chip":"%s","isa":"%s","calls":%)" PRIu64
                       R"(,"errors":%)" PRIu64 R"(,"warnings":%)" PRIu64
                       R"(,"unbounded_operands":%)" PRIu64 R"(,"dropped_accesses":%)" PRIu64 "}}\n"
                     : "ascref: chip %s, isa %s: %" PRIu64 " calls, %" PRIu64 " errors, %" PRIu64
                       " warnings, %" PRIu64 " unbounded operands, %" PRIu64 " dropped accesses\n",
               chip, isa, t.calls, t.errors, t.warnings, t.unbounded_operands, t.dropped_accesses);
  try {
    for (const auto& [key, count] : warnings_) {
      if (count == 1) continue;
      const std::string at = location(std::get<0>(key).c_str(), std::get<1>(key));
      std::fprintf(stderr,
                   json_ ? R"({"repeated":{"at":%s,"rule":"%s","count":%)" PRIu64 "}}\n"
                         : "  %s: %s, %" PRIu64 " times\n",
                   (json_ ? json_string(at) : at).c_str(), find_rule(std::get<3>(key))->name,
                   count);
    }
  } catch (const std::bad_alloc&) {
    std::fputs("ascref: out of memory in the summary\n", stderr);
  }
}

}  // namespace ascref
