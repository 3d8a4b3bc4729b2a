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
  suppressed += other.suppressed;
  unbounded_operands += other.unbounded_operands;
  dropped_accesses += other.dropped_accesses;
  dropped_diagnostics += other.dropped_diagnostics;
  return *this;
}

bool Outputs::is_repeat(const ascref_diagnostic& warning) {
  constexpr size_t kMostRemembered = 4096;
  const bool is_full = printed_count_ >= kMostRemembered;
  const SiteKey key{warning.file, warning.line, warning.call, warning.rule};
  if (is_full && warnings_.count(key) == 0) return false;
  std::string which = warning.operand;
  if (const ascref_race_access* earlier = warning.earlier) {
    which += format("\n%s:%u %s %s", earlier->file, earlier->line, earlier->call, earlier->operand);
  }
  Warnings& known = warnings_[key];
  ++known.count;
  if (known.printed.count(which) != 0) return true;
  if (!is_full) {
    known.printed.insert(std::move(which));
    ++printed_count_;
  }
  return false;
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

void Outputs::watch(const Totals& totals) {
  const std::lock_guard lock(mutex_);
  watched_.insert(&totals);
}

void Outputs::add(const Totals& totals) {
  const std::lock_guard lock(mutex_);
  totals_ += totals;
}

void Outputs::retire(const Totals& totals) {
  const std::lock_guard lock(mutex_);
  totals_ += totals;
  watched_.erase(&totals);
}

std::string Outputs::summary(const char* chip, const char* isa) const {
  Totals all = totals_;
  for (const Totals* live : watched_) all += *live;
  std::string text =
      format(json_ ? R"({"summary":{"chip":"%s","isa":"%s","calls":%)" PRIu64
                     R"(,"errors":%)" PRIu64 R"(,"warnings":%)" PRIu64
                     R"(,"unbounded_operands":%)" PRIu64 R"(,"dropped_accesses":%)" PRIu64
                   : "ascref: chip %s, isa %s: %" PRIu64 " calls, %" PRIu64 " errors, %" PRIu64
                     " warnings, %" PRIu64 " unbounded operands, %" PRIu64 " dropped accesses",
             chip, isa, uint64_t{all.calls}, findings_[ASCREF_SEVERITY_ERROR].load(),
             findings_[ASCREF_SEVERITY_WARNING].load(), uint64_t{all.unbounded_operands},
             uint64_t{all.dropped_accesses});
  if (json_ || suppressions_) {
    text += format(json_ ? R"(,"suppressed":%)" PRIu64 "}}" : ", %" PRIu64 " suppressed",
                   findings_[ASCREF_SEVERITY_OFF].load());
  }
  text += '\n';
  for (const auto& [key, known] : warnings_) {
    if (known.count <= known.printed.size()) continue;
    const std::string at = location(std::get<0>(key).c_str(), std::get<1>(key));
    text += format(json_ ? R"({"repeated":{"at":%s,"rule":"%s","count":%)" PRIu64 "}}\n"
                         : "  %s: %s, %" PRIu64 " times\n",
                   (json_ ? json_string(at) : at).c_str(), find_rule(std::get<3>(key))->name,
                   known.count);
  }
  if (!suppressions_) return text;
  for (const Suppression& entry : suppressions_->entries()) {
    if (entry.matches != 0) continue;
    const std::string at = location(suppressions_->path().c_str(), entry.number);
    text += json_ ? R"({"unmatched":{"at":)" + json_string(at) + R"(,"entry":)" +
                        json_string(entry.text) + "}}\n"
                  : "  " + at + ": matched nothing: " + printable(entry.text) + '\n';
  }
  return text;
}

void Outputs::print_summary(const char* chip, const char* isa) noexcept {
  const std::lock_guard lock(mutex_);
  try {
    std::fputs(summary(chip, isa).c_str(), stderr);
  } catch (const std::bad_alloc&) {
    std::fputs("ascref: out of memory in the summary\n", stderr);
  }
}

}  // namespace ascref
