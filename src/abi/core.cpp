// The entry points of base.h and core.h.
#include "abi/entry.h"
#include "device/current.h"
#include "device/device.h"

using namespace ascref;

namespace {

// Before there is a core, a refusal can only be told as text.
template <class Work>
ascref_status explain(char* error, size_t error_size, const Work& work) noexcept {
  try {
    std::string refusal;
    const ascref_status status = work(refusal);
    copy_out(refusal, error, error_size);
    return status;
  } catch (const std::bad_alloc&) {
    copy_out(ascref_status_string(ASCREF_NO_MEMORY), error, error_size);
    return ASCREF_NO_MEMORY;
  }
}

}  // namespace

const char* ascref_version_string(void) { return ASCREF_VERSION; }

const char* ascref_status_string(ascref_status status) {
  switch (status) {
    case ASCREF_OK: return "ok";
    case ASCREF_REFUSED: return "the call broke a rule";
    case ASCREF_NO_MEMORY: return "the host is out of memory";
    case ASCREF_NO_CORE: return "the core is null";
    case ASCREF_IO_ERROR: return "the trace cannot be written";
    default: return "an unknown status";
  }
}

uint32_t ascref_type_size(ascref_type type) { return type_info(type).size; }

ascref_status ascref_core_create(const char* options, ascref_core** core, char* error,
                                 size_t error_size) {
  return explain(error, error_size, [&](std::string& refusal) -> ascref_status {
    if (core == nullptr) {
      refusal = "the core argument is null";
      return ASCREF_REFUSED;
    }
    std::unique_ptr<Device> created;
    const ascref_status status = create_device(options, created, refusal);
    if (created) *core = &created.release()->host;
    return status;
  });
}

ascref_status ascref_options_check(const char* options, char* error, size_t error_size) {
  return explain(error, error_size, [&](std::string& refusal) {
    Options parsed;
    refusal = parse_options(or_empty(options), parsed);
    return refusal.empty() ? ASCREF_OK : ASCREF_REFUSED;
  });
}

ascref_status ascref_options_set_defaults(const char* options) {
  return explain(nullptr, 0, [&](std::string& refusal) {
    refusal = set_default_options(or_empty(options));
    return refusal.empty() ? ASCREF_OK : ASCREF_REFUSED;
  });
}

void ascref_core_destroy(ascref_core* core) {
  if (core == nullptr || core->library_owned) return;
  stop_being_current(*core);
  core->summarise();
  delete &core->device;
}

ascref_status ascref_core_reset(ascref_core* core) {
  return run_call(core, nullptr, Api::kNone, __func__, [&](Call& c) {
    c.core.reset();
    if (c.core.block < 0) c.core.reporter.kept.clear();
  });
}

ascref_status ascref_core_get_info(ascref_core* core, ascref_core_info* info) {
  return run_call(core, nullptr, Api::kNone, __func__, [&](Call& c) {
    if (!c.has_known_size(info, "info")) return;
    const Totals& totals = core->totals;
    const ascref_core_info whole = {info->struct_size,
                                    core->chip().id,
                                    core->chip().name,
                                    core->isa().name,
                                    core->memory.ub.data(),
                                    core->memory.ub.size(),
                                    std::max<int64_t>(core->block, 0),
                                    core->block_count,
                                    totals.calls,
                                    totals.errors,
                                    totals.warnings,
                                    totals.unbounded_operands,
                                    totals.dropped_accesses,
                                    totals.dropped_diagnostics,
                                    totals.suppressed};
    std::memcpy(info, &whole, info->struct_size);
  });
}
