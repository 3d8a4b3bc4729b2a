// One call in progress: its site, its findings, and the checks that many calls share.
#pragma once

#include "core/core.h"
#include "core/sized_struct.h"

namespace ascref {

// An operand as the caller gave it, with its name filled in.
using Given = const ascref_operand&;

// What a report returns. It adds to a diagnostic, or does nothing if the rule is off.
class Finding {
 public:
  explicit Finding(Diagnostic* diagnostic = nullptr) : diagnostic_(diagnostic) {}

  const Finding& detail(const std::string& lines) const { return edit(&Diagnostic::detail, lines); }
  const Finding& help(const std::string& text) const { return edit(&Diagnostic::help, text); }
  const Finding& operand(const char* name) const { return edit(&Diagnostic::operand, name); }
  const Finding& ub_range(int64_t begin, int64_t end) const {
    return edit(&Diagnostic::ub_range, begin, end);
  }
  // An earlier call that the finding names. A race has said so already.
  const Finding& earlier(const Site& site) const { return edit(&Diagnostic::earlier, site); }
  const Finding& stack(const std::vector<ascref_frame>& frames) const {
    return edit(&Diagnostic::stack, frames);
  }
  const Finding& race(const RaceSide& earlier, const RaceSide& later) const {
    return edit(&Diagnostic::race, earlier, later);
  }

 private:
  template <class Method, class... Arguments>
  const Finding& edit(Method method, const Arguments&... arguments) const {
    if (diagnostic_ != nullptr) (diagnostic_->*method)(arguments...);
    return *this;
  }

  Diagnostic* diagnostic_;
};

// A rule that was broken. Some rules guard memory or the effect itself (see is_guard), and stay
// errors whatever the user chose, unless the report says that the call can still run as on a
// device: its effect is known, and stays within UB or memory that the library was given.
struct Breach {
  Breach(ascref_rule broken, bool runs = false) : rule(broken), can_run(runs) {}

  ascref_rule rule;
  bool can_run;
};

class Call {
 public:
  Call(Core& on, const Site& at, ascref_dialect api) : core(on), site(at), dialect(api) {}

  const Chip& chip() const { return core.chip(); }
  bool refused() const { return refused_; }

  // A call with no work uses no operand. One whose size was refused goes on with size 0, so that
  // its operands are still judged.
  bool has_no_work(uint64_t size) const { return size == 0 && !refused_; }

  ascref_severity severity(ascref_rule rule) const;
  bool watches(ascref_rule rule) const { return severity(rule) != ASCREF_SEVERITY_OFF; }

  // Whether the user has lowered or suppressed a rule here, so that its finding refuses nothing.
  [[gnu::cold]] bool accepts(ascref_rule rule) const;

  [[gnu::cold, gnu::format(printf, 3, 4)]] Finding report(Breach breach, const char* pattern, ...);
  [[gnu::cold]] Finding report_as(Breach breach, ascref_severity level, const Site& at,
                                  const std::string& message);

  // Each of these reports its rule if it must, and returns whether the call passed.
  bool in_range(const char* name, int64_t value, int64_t least, int64_t most,
                ascref_rule rule = ASCREF_RULE_BAD_ARGUMENT) {
    if (value >= least && value <= most) return true;
    report_range(name, value, least, most, rule);
    return false;
  }
  // The value, or 0 after reporting that it is not from 0 to `most`.
  uint64_t count(const char* name, int64_t value, int64_t most = UINT32_MAX) {
    return in_range(name, value, 0, most) ? static_cast<uint64_t>(value) : 0;
  }
  bool is_given(const void* pointer, const char* name,
                ascref_rule rule = ASCREF_RULE_BAD_ARGUMENT) {
    if (pointer == nullptr) report_null(name, rule);
    return pointer != nullptr;
  }
  bool has_known_flags(uint32_t flags, uint32_t known);
  bool on_chip(bool supported, const char* help);
  bool has_dialect();

  // Reports a legal call that ascref does not implement, such as "a copy into L1".
  [[gnu::cold]] void report_unsupported(const std::string& what);

  // For a struct that starts with its own size: any released size will do.
  template <class Struct>
  bool has_known_size(const Struct* given, const char* name) {
    return is_given(given, name) &&
           (given->struct_size == sizeof(Struct) ||
            has_older_size(given->struct_size, kFirstSize<Struct>, sizeof(Struct), name));
  }
  template <class Struct>
  SizedStruct<Struct> read(const Struct* given, const char* name) {
    return SizedStruct<Struct>(has_known_size(given, name) ? given : nullptr);
  }
  template <class Struct>
  bool is_valid(const Struct* given, const char* name) {
    static_assert(kFirstSize<Struct> == sizeof(Struct), "a struct that has grown needs read()");
    return has_known_size(given, name);
  }

  // Adds the call stack to the site, for a call that a later report may name.
  void keep_stack() noexcept {
    if (site.stack == nullptr && entry_frame != nullptr && core.options.has_stacks)
      site.stack = core.reporter.stacks.find({entry_frame, core.stack_top}, site.line);
  }
  // Takes the site from the line tables, for a load or store at this return address.
  void find_line(const void* instruction);

  // Draws this call on a pipe of the trace.
  TracePoint trace(Pipe pipe, Trace::Operands operands = {}) const {
    return core.tracing ? core.outputs().trace.work(core.tracks, pipe, site, operands)
                        : TracePoint{};
  }
  // Draws an arrow between two calls that were drawn, of this block or of any other.
  void trace_arrow(const char* name, const TracePoint& from, const TracePoint& to) const {
    if (core.tracing) core.outputs().trace.arrow(name, from, to);
  }

  // Delivers the findings, which may print and abort for a vendor-named call.
  ascref_status finish() noexcept {
    return findings_.empty() && !core.tracing ? ASCREF_OK : deliver();
  }

  // The call could not finish its checks, and has changed nothing.
  ascref_status run_out_of_memory() noexcept;

  Core& core;
  Site site;
  ascref_dialect dialect;
  uint32_t flags = 0;                 // ASCREF_CALL_* bits
  const void* entry_frame = nullptr;  // null if the user's call has already returned
  bool is_mrgsort2 = false;
  bool at_exit = false;  // findings are printed, and never abort

 private:
  [[gnu::cold]] void report_range(const char* name, int64_t value, int64_t least, int64_t most,
                                  ascref_rule rule);
  [[gnu::cold]] void report_null(const char* name, ascref_rule rule);
  bool has_older_size(uint32_t size, size_t first, size_t latest, const char* name);
  bool trace_has_failed() noexcept;
  ascref_status deliver() noexcept;

  Diagnostics findings_;
  bool refused_ = false;
};

}  // namespace ascref
