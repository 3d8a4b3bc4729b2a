// The entry points of access.h.
#include "abi/entry.h"
#include "instr/scalar/accesses.h"
#include "instr/scalar/scalar.h"

using namespace ascref;

namespace {

template <bool kIsWrite>
void move_element(void* element, void* value, uint64_t size) {
  void* to = kIsWrite ? element : value;
  const void* from = kIsWrite ? value : element;
  if (size == 2 || size == 4) {
    store_bits(to, size, load_bits(from, size));
  } else {
    std::memmove(to, from, size);
  }
}

template <bool kIsWrite>
[[gnu::noinline]] ascref_status checked_scalar(ascref_core* core, const ascref_call* call,
                                               ascref_space space, const ascref_operand* element,
                                               void* value, uint64_t size) {
  return enter(core, call, Api::kAny, kIsWrite ? "SetValue" : "GetValue", [&](Call& c) {
    if (!c.is_given(element, "the element") || !c.is_given(value, "the value")) return;
    uint8_t* data = scalar_access(c, space, named(*element, "the tensor"), size, kIsWrite);
    if (data != nullptr) move_element<kIsWrite>(data, value, size);
  });
}

template <bool kIsWrite>
ascref_status scalar(ascref_core* core, const ascref_call* call, ascref_space space,
                     const ascref_operand* element, void* value, uint64_t size) {
  const bool is_plain = core != nullptr && element != nullptr && value != nullptr && size >= 1 &&
                        size <= 8 && call != nullptr && call->struct_size == sizeof *call &&
                        call->dialect == ASCREF_DIALECT_ASCENDC &&
                        (call->flags & ~uint32_t{ASCREF_CALL_VENDOR}) == 0;
  if (!is_plain || !is_cleared(*core, space, *element, size, kIsWrite, call->flags != 0)) {
    return checked_scalar<kIsWrite>(core, call, space, element, value, size);
  }
  ++core->totals.calls;
  move_element<kIsWrite>(const_cast<void*>(element->address), value, size);
  return ASCREF_OK;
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
