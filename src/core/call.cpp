#include "core/call.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <system_error>

namespace ascref {
namespace {

[[noreturn]] void stop(Core& core) {
  core.summarise();
  std::fflush(stdout);  // what the kernel printed is often the best clue
  std::abort();
}

bool is_repeat(const ascref_diagnostic& a, const ascref_diagnostic& b) {
  const auto earlier_line = [](const ascref_diagnostic& each) {
    return each.earlier != nullptr ? each.earlier->line : 0;
  };
  return a.rule == b.rule && a.severity == b.severity && a.line == b.line &&
         earlier_line(a) == earlier_line(b) && std::strcmp(a.file, b.file) == 0 &&
         std::strcmp(a.operand, b.operand) == 0 && std::strcmp(a.call, b.call) == 0;
}

// A contained launch prints nothing, so a loop's warnings must not crowd out what follows them.
bool keeps(const Reporter& reporter, const Diagnostic& finding) {
  const Diagnostics& kept = reporter.kept;
  const bool has_room = kept.size() < ASCREF_MAX_KEPT_DIAGNOSTICS;
  if (!reporter.is_contained()) return has_room;
  return std::none_of(kept.begin(), kept.end(), [&](const Diagnostic& earlier) {
    return has_room ? is_repeat(earlier.view(), finding.view())
                    : earlier.is_error() || !finding.is_error();
  });
}

}  // namespace

ascref_severity Call::severity(ascref_rule rule) const {
  ascref_severity level = core.options.severities[rule];
  if (level == ASCREF_SEVERITY_DEFAULT) {
    level = is_mrgsort2 && warns_in_mrgsort2(rule) ? ASCREF_SEVERITY_WARNING
                                                   : find_rule(rule)->severity;
  }
  return level;
}

bool Call::accepts(ascref_rule rule) const {
  const Options& options = core.options;
  const ascref_severity level = severity(rule);
  return level == ASCREF_SEVERITY_OFF ||
         (level == ASCREF_SEVERITY_WARNING && !options.warnings_are_errors) ||
         (options.suppressions && options.suppressions->lists(rule, site));
}

Finding Call::report(Breach breach, const char* pattern, ...) {
  if (!watches(breach.rule) && !is_guard(breach.rule)) return Finding();
  va_list arguments;
  va_start(arguments, pattern);
  const std::string message = vformat(pattern, arguments);
  va_end(arguments);
  return report_as(breach, severity(breach.rule), site, message);
}

Finding Call::report_as(Breach breach, ascref_severity level, const Site& at,
                        const std::string& message) {
  const ascref_rule rule = breach.rule;
  const Options& options = core.options;
  const bool is_final = find_rule(rule)->fixed != 0 || (is_guard(rule) && !breach.can_run);
  if (level == ASCREF_SEVERITY_OFF && !is_final) return Finding();
  const Site place = surviving(at);
  if (!is_final && options.suppressions && options.suppressions->count_match(rule, place)) {
    ++core.totals.suppressed;
    core.outputs().count(ASCREF_SEVERITY_OFF);
    return Finding();
  }
  if (options.warnings_are_errors || (is_final && is_guard(rule))) level = ASCREF_SEVERITY_ERROR;
  refused_ |= level == ASCREF_SEVERITY_ERROR;
  Diagnostic& diagnostic = findings_.emplace_back(rule, level, place, core.block, message);
  if (options.has_stacks && entry_frame != nullptr && at.has_same_path(site)) {
    diagnostic.stack(frames_of_caller(place, {entry_frame, core.stack_top}));
  } else if (options.has_stacks) {
    diagnostic.stack(frames_of(place));
  }
  if (!is_final) {
    const std::string line = suppression_for(rule, place);
    diagnostic.suppression(line);
    if (options.prints_suppressions && !line.empty()) diagnostic.detail("suppression: " + line);
  } else if (options.prints_suppressions || accepts(rule)) {
    diagnostic.detail(
        "this cannot be lowered or suppressed, since the call cannot run as on a device");
  }
  return Finding(&diagnostic);
}

void Call::find_line(const void* instruction) {
  site.stack = core.reporter.stacks.find({entry_frame, core.stack_top, instruction}, 0);
  const ascref_frame frame = first_frame(site.stack, instruction);
  site.file = frame.file;
  site.line = frame.line;
  site.function = frame.function;
}

void Call::report_range(const char* name, int64_t value, int64_t least, int64_t most,
                        ascref_rule rule) {
  const std::string range = most == INT64_MAX ? format("%" PRId64 " or more", least)
                                              : format("%" PRId64 " to %" PRId64, least, most);
  report(rule, "%s is %" PRId64 ", but must be %s", name, value, range.c_str())
      .help(rule == ASCREF_RULE_REPEAT_RANGE && value > most
                ? format("split the work into calls of at most %" PRId64
                         " repeats; a device keeps only the low bits",
                         most)
                : format("make %s %s", name, range.c_str()));
}

void Call::report_null(const char* name, ascref_rule rule) {
  report(rule, "%s is null", name)
      .operand(name)
      .help(format("give %s its memory before this call", name));
}

void Call::report_unsupported(const std::string& what) {
  report(ASCREF_RULE_UNSUPPORTED, "ascref does not implement %s", what.c_str())
      .help("the call is legal on a device; leave it out of the part that you test here");
}

bool Call::has_older_size(uint32_t size, size_t first, size_t latest, const char* name) {
  if (size == first) return true;
  const std::string older = first != latest ? format("%zu or ", first) : "";
  report(ASCREF_RULE_BAD_ARGUMENT, "%s has struct_size %u, but this library takes %s%zu", name,
         size, older.c_str(), latest)
      .help("set struct_size to sizeof the struct, and run with a library as new as the headers");
  return false;
}

bool Call::has_known_flags(uint32_t flags, uint32_t known) {
  if ((flags & ~known) == 0) return true;
  report(ASCREF_RULE_BAD_ARGUMENT, "flag bits 0x%x are unknown", flags & ~known)
      .help("use only the flags that the header lists");
  return false;
}

bool Call::on_chip(bool supported, const char* help) {
  if (!supported) {
    report(ASCREF_RULE_UNSUPPORTED_ON_CHIP, "this call does not exist on chip %s", chip().name)
        .help(help);
  }
  return supported;
}

bool Call::has_dialect() {
  if (dialect == ASCREF_DIALECT_TILE)
    return on_chip(chip().has_tiles, "tile kernels need chip=950");
  return on_chip(dialect == ASCREF_DIALECT_ASCENDC || chip().has_c_api,
                 "the C API needs chip=950 or chip=a2; this chip takes Ascend C++");
}

bool Call::trace_has_failed() noexcept {
  const int error = core.outputs().trace.take_failure();
  if (error == 0) return false;
  try {
    report(ASCREF_RULE_TRACE_FAILED, "cannot write the trace file \"%s\": %s",
           core.options.trace.c_str(), std::generic_category().message(error).c_str())
        .help("the trace is valid up to this call and ends here");
  } catch (const std::bad_alloc&) {
    // The status still tells.
  }
  return true;
}

ascref_status Call::deliver() noexcept {
  ascref_status status = refused_ ? ASCREF_REFUSED : ASCREF_OK;
  if (core.tracing && trace_has_failed() && status == ASCREF_OK) status = ASCREF_IO_ERROR;
  Reporter& reporter = core.reporter;
  bool fatal = false;
  while (!findings_.empty()) {
    const Diagnostic& finding = findings_.front();
    ++(finding.is_error() ? core.totals.errors : core.totals.warnings);
    core.outputs().count(finding.view().severity);
    if (core.tracing) core.outputs().trace.mark(core.tracks, finding.view());
    if (reporter.handler != nullptr && !at_exit) {
      reporter.handler(&finding.view(), reporter.user);
    } else if (!reporter.is_contained() && (site.vendor || finding.from_vendor_call() || at_exit)) {
      core.outputs().print(finding.view());
      fatal |= finding.is_error();
    }
    fatal |= reporter.is_contained() && finding.is_error();
    if (keeps(reporter, finding)) {
      reporter.kept.splice(reporter.kept.end(), findings_, findings_.begin());
    } else {
      ++core.totals.dropped_diagnostics;
      findings_.pop_front();
    }
  }
  if (!fatal || !core.options.abort_on_error || at_exit) return status;
  if (!reporter.is_contained()) stop(core);
  reporter.stop_launch();
  return status;
}

ascref_status Call::run_out_of_memory() noexcept {
  findings_.clear();
  if (site.vendor && !at_exit) {  // it has no status to return, and no handler can be told
    std::fprintf(stderr, "ascref: error: %s: the host is out of memory\n", site.call);
    stop(core);
  }
  return ASCREF_NO_MEMORY;
}

}  // namespace ascref
