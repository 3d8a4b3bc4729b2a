// GetValue, SetValue and a kernel's plain loads and stores: one element, on pipe S.
#include <utility>

#include "check/footprint.h"
#include "check/loose_ends.h"
#include "check/place.h"
#include "check/vector_function.h"
#include "instr/scalar/accesses.h"

namespace ascref {
namespace {

Use use_of(const ScalarMove& move) {
  return Use{move.element, Extent::bytes(move.size), move.is_write}.in(move.space).aligned(1);
}

// A lone access between other calls is not worth a window.
void let_the_next_through(Call& call, const Footprint& footprint, const Operand& element,
                          const ScalarKind& kind) {
  if (!call.refused() && std::exchange(call.core.has_loose_ends, true))
    open_window(call, kind, element, footprint.is_automatic(element));
}

// A vector function has a scalar unit of its own, which is part of pipe V.
void plain_access_in_function(Call& call, const ascref_operand& operand, uint64_t size,
                              bool is_write) {
  Footprint footprint(call, kV);
  const Operand& element = footprint.add(
      use_of({ASCREF_UB, operand, nullptr, size, is_write}).because("the index is past the end"));
  const StreamAccess access = {is_write ? kScalarStores : kScalarLoads, element, element.bytes(),
                               nullptr};
  if (element.data != nullptr) judge_stream_order(call, access);
  footprint.run([&] { record_in_stream(call, access); });
}

}  // namespace

void scalar_access(Call& call, const ScalarMove& move, const ScalarKind* kind) {
  call.in_range("the space", move.space, ASCREF_UB, ASCREF_GM);
  call.in_range("the element size", static_cast<int64_t>(move.size), 1, UINT16_MAX);
  if (call.refused()) return;

  Footprint footprint(call, kS);
  const Operand& element = footprint.add(use_of(move).because("the index is past the end"));
  footprint.run([&] { move_element(element.data, move.value, move.size, move.is_write); });
  if (kind != nullptr) let_the_next_through(call, footprint, element, *kind);
}

void uncached_access(Call& call, const ScalarMove& move) {
  const Chip& chip = call.chip();
  call.on_chip(
      call.dialect == ASCREF_DIALECT_C ? chip.has_newer_cache_calls : chip.has_uncached_access,
      "go through the cache, and clean its line");
  if (move.size == 0 || move.size > 8 || (move.size & (move.size - 1)) != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT,
                "the element has %" PRIu64 " bytes, but must have 1, 2, 4 or 8", move.size)
        .help("use an integer type");
  }
  if (call.refused()) return;

  Footprint footprint(call, kS);
  const Operand& element = footprint.add(use_of(move).past_cache());
  footprint.run([&] { move_element(element.data, move.value, move.size, move.is_write); });
}

void plain_access(Call& call, const void* address, uint64_t size, const ScalarKind& kind,
                  bool is_threads_flag) {
  ascref_operand operand = ascref_operand_at(address);
  operand.name = "the element";
  Place place;
  locate(call.core, operand, ASCREF_GM, false, place);
  if (place.kind == Place::kNowhere)
    return open_window_on_host(call.core, kind, reinterpret_cast<uintptr_t>(address));
  if (call.core.function.depth != 0 && place.space == ASCREF_UB)
    return plain_access_in_function(call, operand, size, (kind.traits & 1) != 0);

  Footprint footprint(call, kS);
  const Operand& element =
      footprint.add(use_of({place.space, operand, nullptr, size, (kind.traits & 1) != 0})
                        .atomically(is_threads_flag ? Atomic::kSwap : Atomic::kNone)
                        .because("the index is past the end"));
  footprint.run_for_caller();
  if (!is_threads_flag) let_the_next_through(call, footprint, element, kind);
}

}  // namespace ascref
