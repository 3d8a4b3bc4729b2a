// One finding, and its text and JSON.
#pragma once

#include <array>
#include <list>
#include <vector>

#include "ascref/diagnostic.h"
#include "report/site.h"
#include "report/text.h"

namespace ascref {

// The earlier side's names may be gone by now, so this holds what survives of them.
struct RaceSide {
  RaceSide(const Site& at, const char* name, Pipe on, bool is_write)
      : site(surviving(at)), operand(surviving(name)), pipe(on), writes(is_write) {}

  Site site;
  const char* operand;
  Pipe pipe;
  bool writes;
};

// Owns the strings that its ABI view points to, so it never moves.
class Diagnostic {
 public:
  Diagnostic(ascref_rule rule, ascref_severity severity, const Site& site, int64_t block,
             std::string_view message);
  Diagnostic(const Diagnostic&) = delete;
  Diagnostic& operator=(const Diagnostic&) = delete;

  Diagnostic& operand(const char* name);
  Diagnostic& ub_range(int64_t begin, int64_t end);
  Diagnostic& detail(const std::string& lines);  // appends
  Diagnostic& help(const std::string& text);
  Diagnostic& suppression(const std::string& line);
  Diagnostic& race(const RaceSide& earlier, const RaceSide& later);
  Diagnostic& stack(std::vector<ascref_frame> frames);
  Diagnostic& earlier(const Site& site);  // adds its stack, if this finding has one

  const ascref_diagnostic& view() const { return view_; }
  bool is_error() const { return view_.severity == ASCREF_SEVERITY_ERROR; }
  bool from_vendor_call() const { return vendor_; }

 private:
  const char* own(std::string text);
  void own_first(std::vector<ascref_frame>& frames);

  ascref_diagnostic view_{};
  std::array<ascref_race_access, 2> sides_{};
  std::vector<ascref_frame> stack_;
  std::vector<ascref_frame> earlier_stack_;
  std::list<std::string> strings_;
  bool has_stacks_ = false;
  bool vendor_;
};

using Diagnostics = std::list<Diagnostic>;

std::string render(const ascref_diagnostic& diagnostic, ascref_format format);

}  // namespace ascref
