// The entry points of operator.h, operator_parts.h and platform.h.
#include "abi/entry.h"
#include "ascref/sizes.h"
#include "core/platform.h"
#include "host/operators.h"
#include "host/plan.h"

using namespace ascref;

const ascref_platform* ascref_platform_of_chip(ascref_chip chip) {
  const Chip* known = find_chip(chip);
  return known != nullptr ? &platform_of(*known) : nullptr;
}

const ascref_platform* ascref_platform_of_soc(const char* soc_version) {
  const Chip* known = find_chip(ascref_chip_from_soc(soc_version));
  return known != nullptr ? &platform_of(*known, soc_version) : nullptr;
}

ascref_status ascref_plan_create(ascref_core* core, const ascref_plan_request* request,
                                 ascref_plan** plan, char* error, size_t error_size) {
  const auto fail = [&](ascref_status status, std::string_view reason) {
    copy_out(reason, error, error_size);
    return status;
  };
  if (core == nullptr) return fail(ASCREF_NO_CORE, "the core is null");
  if (request == nullptr || plan == nullptr)
    return fail(ASCREF_REFUSED, "the request or the place for the plan is null");
  if (request->struct_size != sizeof *request)
    return fail(ASCREF_REFUSED, "the request's struct_size is not one that this library knows");
  if (request->type == nullptr) return fail(ASCREF_REFUSED, "the operator's type is null");
  try {
    try {
      *plan = make_plan(*core, *request).release();
      return ASCREF_OK;
    } catch (const Refusal& refusal) {
      return fail(ASCREF_REFUSED, printable(request->type) + ": " + refusal.reason);
    }
  } catch (const std::bad_alloc&) {
    return fail(ASCREF_NO_MEMORY, "the host is out of memory");
  }
}

void ascref_plan_destroy(ascref_plan* plan) { delete static_cast<Plan*>(plan); }

size_t ascref_operator_header(const char* type, char* buffer, size_t size) try {
  return copy_out(tiling_header(or_empty(type)), buffer, size);
} catch (const std::bad_alloc&) {
  return copy_out("", buffer, size);
}

ascref_status ascref_tiling_key_set(ascref_core* core, uint64_t key) {
  if (core == nullptr) return ASCREF_NO_CORE;
  core->options.tiling_key = key;
  return ASCREF_OK;
}

uint64_t ascref_tiling_key_get(const ascref_core* core) {
  return core != nullptr ? core->options.tiling_key : 0;
}

ascref_status ascref_operator_add(const ascref_operator_part* part) try {
  if (part == nullptr || part->struct_size != sizeof *part || part->type == nullptr)
    return ASCREF_REFUSED;
  add_operator_part(part);
  return ASCREF_OK;
} catch (const std::bad_alloc&) {
  return ASCREF_NO_MEMORY;
}

void ascref_operator_remove(const ascref_operator_part* part) { remove_operator_part(part); }

const ascref_operator_part* ascref_operator_get(uint64_t index) { return operator_part_at(index); }

const ascref_operator_part* ascref_operator_find_tiling(const char* type) {
  return find_operator(or_empty(type)).tiles;
}

const char* ascref_operator_type_name(ascref_type type) {
  const TypeSpelling* spelling = spelling_of(type);
  return spelling != nullptr ? spelling->in_cpp : nullptr;
}

ascref_log_level ascref_operator_log_level(void) { return least_log_level(); }

void ascref_operator_log(ascref_log_level level, const char* file, uint32_t line,
                         const char* text) try {
  log_line(level, file, line, text);
} catch (const std::bad_alloc&) {
  return;  // the line is lost, and the host code's own failure still counts
}
