// The entry points of access.h.
#include "abi/entry.h"
#include "device/current.h"
#include "instr/scalar/accesses.h"
#include "instr/simt/simt.h"

using namespace ascref;

namespace {

[[gnu::noinline]] ascref_status checked_scalar(ascref_core* core, const ascref_call* call,
                                               ascref_space space, const ascref_operand* element,
                                               void* value, uint64_t size, bool is_write,
                                               const ScalarKind* kind) {
  const char* name = is_write ? "SetValue" : "GetValue";
  const auto work = [&](Call& c) {
    if (!c.is_given(element, "the element") || !c.is_given(value, "the value")) return;
    if (kind != nullptr)
      prepare_scalar_access(c.core, *kind, reinterpret_cast<uintptr_t>(element->address));
    scalar_access(c, {space, named(*element, "the tensor"), value, size, is_write}, kind);
  };
  return kind != nullptr ? run_keeping_windows(core, call, Api::kAny, name, work)
                         : run_call(core, call, Api::kAny, name, work);
}

template <bool kIsWrite>
ascref_status scalar(ascref_core* core, const ascref_call* call, ascref_space space,
                     const ascref_operand* element, void* value, uint64_t size) {
  constexpr uint32_t kUsualFlags = ASCREF_CALL_VENDOR | ASCREF_CALL_AUTO_SYNC;
  const bool is_usual =
      core != nullptr && element != nullptr && value != nullptr && size <= 8 && call != nullptr &&
      call->struct_size >= kFirstSize<ascref_call> && call->struct_size <= sizeof *call &&
      static_cast<uint32_t>(space | call->dialect) < 4 && (call->flags & ~kUsualFlags) == 0 &&
      (element->flags & ~uint32_t{ASCREF_OPERAND_NOMINAL}) == 0;
  if (!is_usual) return checked_scalar(core, call, space, element, value, size, kIsWrite, nullptr);
  const ScalarKind kind{call->file, call->line, element->buffer,
                        (kIsWrite ? 1U : 0U) | ScalarKind::kIsCall |
                            static_cast<uint32_t>(space << 2 | call->dialect << 4) |
                            call->flags << 6 | call->struct_size << 16};
  const auto address = reinterpret_cast<uintptr_t>(element->address);
  const ScalarWindow* window = core->windows.admit(kind, address, size);
  if (window == nullptr)
    return checked_scalar(core, call, space, element, value, size, kIsWrite, &kind);
  ++core->totals.calls;
  if (window->is_unbounded) ++core->totals.unbounded_operands;
  move_element(const_cast<void*>(element->address), value, size, kIsWrite);
  return ASCREF_OK;
}

// Without memory, the hook goes on to the call that can say so.
[[gnu::noinline]] bool try_in_thread(SimtFunction& function, const PlainAccess& access) noexcept {
  try {
    return access.size == 0 || access_in_thread(function, access, nullptr);
  } catch (const std::bad_alloc&) {
    return false;
  }
}

}  // namespace

ascref_status ascref_access_declare(ascref_core* core, const ascref_call* call, ascref_pipe pipe,
                                    const ascref_access* accesses, int64_t count) {
  return run_call(core, call, Api::kNone, __func__, [&](Call& c) {
    ++core->totals.calls;
    declare_access(c, pipe, accesses, count);
  });
}

ascref_status ascref_scalar_load(ascref_core* core, const ascref_call* call, ascref_space space,
                                 const ascref_operand* element, void* value, uint64_t size) {
  return scalar<false>(core, call, space, element, value, size);
}

ascref_status ascref_scalar_store(ascref_core* core, const ascref_call* call, ascref_space space,
                                  const ascref_operand* element, const void* value, uint64_t size) {
  return scalar<true>(core, call, space, element, const_cast<void*>(value), size);
}

bool ascref_plain_access_try(ascref_core* core, const void* address, uint64_t size, uint32_t flags,
                             const void* instruction) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  if (core == nullptr) return false;
  if (SimtFunction* const function = core->threads.running)
    return try_in_thread(*function, {begin, size, flags, instruction});
  return core->windows.admit(kind_of_plain_access(instruction, (flags & ASCREF_PLAIN_WRITE) != 0),
                             begin, size) != nullptr;
}

ascref_status ascref_plain_access_check(ascref_core* core, const ascref_call* call,
                                        const void* address, uint64_t size, uint32_t flags,
                                        const void* instruction) {
  return run_keeping_windows(core, call, Api::kNone, __func__, [&](Call& c) {
    if (!c.has_known_flags(flags, ASCREF_PLAIN_WRITE | ASCREF_PLAIN_VOLATILE) || size == 0) return;
    const ScalarKind kind = kind_of_plain_access(instruction, (flags & ASCREF_PLAIN_WRITE) != 0);
    if (c.site.file == nullptr) c.find_line(instruction);
    c.dialect = ASCREF_DIALECT_C;  // the vendor's compiler adds no waits for pointers
    const PlainAccess access{reinterpret_cast<uintptr_t>(address), size, flags, instruction};
    if (SimtFunction* const function = core->threads.running) {
      access_in_thread(*function, access, &c.site);
      return;
    }
    const bool is_flag = access_beside_threads(c.core, access);
    prepare_scalar_access(c.core, kind, access.address);
    plain_access(c, address, size, kind, is_flag);
  });
}
