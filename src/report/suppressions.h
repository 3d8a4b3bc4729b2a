// A file of accepted findings. docs/suppressions.md is the definition of its format.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <string>

#include "ascref/diagnostic.h"
#include "report/site.h"

namespace ascref {

// One line of the file. A finding matches if it agrees with every part that is given.
struct Suppression {
  uint32_t number = 0;  // of that line
  std::string text;     // as written, without its comment
  ascref_rule rule = 0;
  std::string file;  // the end of a path, or with a final slash a folder
  uint32_t line = 0;
  std::string function;
  mutable std::atomic<uint64_t> matches{0};
};

// Once it is loaded, any thread may use it.
class Suppressions {
 public:
  static constexpr uint32_t kVersion = 1;
  static constexpr size_t kMaxBytes = 1 << 20;

  // Returns the reason for a refusal, or nothing.
  std::string load(const std::string& path);

  bool lists(ascref_rule rule, const Site& site) const;
  // The same, and each entry that matches counts it.
  bool count_match(ascref_rule rule, const Site& site) const;

  const std::string& path() const { return path_; }
  const std::deque<Suppression>& entries() const { return entries_; }

 private:
  std::string parse(std::string_view text);
  template <class Visit>
  bool visit_matches(ascref_rule rule, const Site& site, const Visit& visit) const;

  std::string path_;
  std::deque<Suppression> entries_;
};

// The line that suppresses a finding and as little else as it can; empty if its site is not known.
std::string suppression_for(ascref_rule rule, const Site& site);

}  // namespace ascref
