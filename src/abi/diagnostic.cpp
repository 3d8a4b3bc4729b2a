// The entry points of diagnostic.h.
#include "abi/entry.h"

using namespace ascref;

const ascref_rule_info* ascref_rule_describe(ascref_rule rule) { return find_rule(rule); }

ascref_status ascref_rule_set_severity(ascref_core* core, ascref_rule rule,
                                       ascref_severity severity) {
  return run_call(core, nullptr, Api::kNone, __func__, [&](Call& c) {
    const std::string refusal = set_severity(core->options, rule, severity);
    if (!refusal.empty()) {
      c.report(ASCREF_RULE_BAD_ARGUMENT, "%s", refusal.c_str())
          .help("ascref_rule_describe() lists the rules");
    }
  });
}

uint64_t ascref_diagnostic_count(const ascref_core* core) {
  return core != nullptr ? core->reporter.kept.size() : 0;
}

const ascref_diagnostic* ascref_diagnostic_get(const ascref_core* core, uint64_t index) {
  if (index >= ascref_diagnostic_count(core)) return nullptr;
  return &std::next(core->reporter.kept.begin(), static_cast<ptrdiff_t>(index))->view();
}

ascref_status ascref_diagnostic_clear(ascref_core* core) {
  if (core == nullptr) return ASCREF_NO_CORE;
  core->reporter.kept.clear();
  return ASCREF_OK;
}

size_t ascref_diagnostic_format(const ascref_diagnostic* diagnostic, ascref_format format,
                                char* text, size_t text_size) {
  copy_out("", text, text_size);
  if (diagnostic == nullptr || format < ASCREF_FORMAT_TEXT || format > ASCREF_FORMAT_COLOUR)
    return 0;
  try {
    return copy_out(render(*diagnostic, format), text, text_size);
  } catch (const std::bad_alloc&) {
    return 0;
  }
}

ascref_status ascref_core_set_handler(ascref_core* core, ascref_handler handler, void* user) {
  if (core == nullptr) return ASCREF_NO_CORE;
  core->reporter.handler = handler;
  core->reporter.user = user;
  return ASCREF_OK;
}

uint64_t ascref_suppression_count(const ascref_core* core) {
  return core != nullptr && core->options.suppressions
             ? core->options.suppressions->entries().size()
             : 0;
}

ascref_status ascref_suppression_get(ascref_core* core, int64_t index, ascref_suppression* entry) {
  return run_call(core, nullptr, Api::kNone, __func__, [&](Call& c) {
    const auto count = static_cast<int64_t>(ascref_suppression_count(core));
    if (!c.is_valid(entry, "entry") || !c.in_range("index", index, 0, count - 1)) return;
    const Suppression& found = core->options.suppressions->entries()[static_cast<size_t>(index)];
    *entry = {sizeof *entry, found.number, found.text.c_str(), found.matches};
  });
}
