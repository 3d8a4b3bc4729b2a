// GetValue and SetValue: one element, on pipe S.
#include "check/footprint.h"
#include "instr/scalar/accesses.h"

namespace ascref {
namespace {

// Keeps the widest range around the element on which the same checks would pass; see scalar.h.
void remember_verdict(Core& core, const Operand& element, uint64_t version) {
  const Place& place = element.place;
  if (place.released || core.tracing || (element.operand.flags & ASCREF_OPERAND_SIZED) != 0) return;
  const ByteRange own = {element.address(), element.address() + element.extent.size};
  ByteRange bytes = core.memory.surroundings(place, own.begin);
  for (const Pipe pipe : kPipes) {
    const ByteRange quiet =
        core.history.quiet_range(pipe, core.pipes.done(kS, pipe), own, element.is_write);
    bytes = {std::max(bytes.begin, quiet.begin), std::min(bytes.end, quiet.end)};
  }
  core.cleared[core.cleared_count++ % core.cleared.size()] = {
      bytes,  element.operand.buffer, element.space, element.is_write, place.kind == Place::kHost,
      version};
}

}  // namespace

uint8_t* scalar_access(Call& call, ascref_space space, Given element, uint64_t size,
                       bool is_write) {
  call.in_range("the space", space, ASCREF_UB, ASCREF_GM);
  call.in_range("the element size", static_cast<int64_t>(size), 1, UINT16_MAX);
  if (call.refused()) return nullptr;
  const uint64_t version = global_version();

  Footprint footprint(call, kS);
  const Operand& operand =
      footprint.add(Use{element, Extent::bytes(size), is_write}.in(space).aligned(1).because(
          "the index is past the end"));
  footprint.run([] {});
  if (call.refused()) return nullptr;
  remember_verdict(call.core, operand, version);
  return operand.data;
}

}  // namespace ascref
