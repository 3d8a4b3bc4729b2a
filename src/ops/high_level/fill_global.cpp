// Fill, InitGlobalMemory and InitOutput: pipe V fills the start of the free UB, and MTE3 copies
// that out as often as it takes.
#include "instr/copy/atomic.h"
#include "ops/high_level/conventions.h"

namespace ascref {
namespace {

bool judge_fill(Call& call, bool as_init_output, int64_t element_size) {
  if (!judge_element_size(call, element_size)) return false;
  const Chip& chip = call.chip();
  const Library library = library_of(chip);
  return call.on_chip(chip.has_vector_registers || library == Library::kBlocks ||
                          (library == Library::kEarly && !as_init_output),
                      "use Duplicate and DataCopy") &&
         call.on_chip(chip.has_vector_registers || element_size == 2 || element_size == 4,
                      "only a 950 fills with elements of 1 or 8 bytes");
}

bool holds_pattern(const uint8_t* bytes, uint64_t size, uint64_t pattern) {
  return std::memcmp(bytes, &pattern, std::min<uint64_t>(size, 8)) == 0 &&
         (size <= 8 || std::memcmp(bytes, bytes + 8, size - 8) == 0);
}

}  // namespace

void fill_global(Call& call, uint32_t flags, int64_t element_size, Given dst, uint64_t bits,
                 int64_t count) {
  const bool as_init_output = (flags & ASCREF_FILL_AS_INIT_OUTPUT) != 0;
  if (!call.has_known_flags(flags, ASCREF_FILL_AS_INIT_OUTPUT) ||
      !judge_fill(call, as_init_output, element_size))
    return;
  const auto size = static_cast<uint64_t>(element_size);
  const uint64_t bytes = times(call.count("size", count, INT64_MAX), size);
  if (call.has_no_work(bytes)) return;
  const uint64_t pattern = repeated(bits, size);
  const uint64_t most_staged = UINT8_MAX * (as_init_output ? kDataBlock : kRepeatBytes);
  const uint64_t staged = std::clamp<uint64_t>(free_ub_bytes(call.core), kDataBlock, most_staged);
  const bool is_atomic = call.core.registers.atomic != Atomic::kNone;
  if (is_atomic) judge_atomic_copy(call, dst, Walk(), bytes);

  Footprint staging(call, kV);
  Footprint copy(call, kMte3);
  const Operand& stage = add_tmp(call, staging, {}, true, staged);
  const Operand& out =
      copy.add(writes(dst, bytes).in(ASCREF_GM).atomically(call.core.registers.atomic));
  if (call.refused()) return;
  copy.add(reads(stage.operand, std::min(bytes, staged)));

  // The manual asks for a wait between two fills only if their values differ.
  if (!holds_pattern(stage.data, staged, pattern)) staging.run([] {});
  if (call.refused()) return;
  call.core.pipes.order(kV, kMte3);
  copy.run([&] {
    fill(stage.data, 0, staged, pattern);
    leave_full_mask(call.core);
    if (!is_atomic) return fill(out.data, 0, bytes, pattern);
    const AtomicWriter combine(call.core);
    for (uint64_t at = 0; at < bytes; at += staged)
      combine(out.data + at, stage.data, std::min(staged, bytes - at));
  });
  if (!call.refused() && !as_init_output) call.core.pipes.barrier(kMte3);
}

}  // namespace ascref
