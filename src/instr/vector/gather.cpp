// Gather: element i of dst is the one that offset i names.
#include "instr/vector/gather.h"

namespace ascref {

void gather(Call& call, int64_t element_size, Given dst, Given src, Given offsets, int64_t base,
            int64_t count) {
  if (!judge_lane_size(call, element_size)) return;
  const auto size = static_cast<uint64_t>(element_size);
  const uint64_t start = call.count("srcBaseOffset", base);
  const uint64_t total = call.count("count", count);
  if (call.has_no_work(total)) return;

  Footprint footprint(call, kV);
  Operand& out = footprint.add(writes(dst, total * size));
  Operand& list = footprint.add(reads(offsets, total * sizeof(uint32_t)));
  // Each element of dst is written after its offset is read, so it may take that offset's place.
  if (dst.address == offsets.address) footprint.allow_overlap(out, list);

  ByteSetBuilder& elements = call.core.builders[0];
  elements.clear();
  for (uint64_t i = 0; i < total && list.data != nullptr; ++i) {
    const uint64_t offset = load<uint32_t>(list.data + 4 * i);
    if (offset % size != 0 || start % size != 0) {
      call.report(ASCREF_RULE_MISALIGNED,
                  "offset %" PRIu64 " is %" PRIu64 " + %" PRIu64
                  ", but both must be multiples of %" PRIu64,
                  i, start, offset, size)
          .operand(list.name())
          .help("offsets are in bytes: multiply each index by sizeof the element");
      elements.clear();
      break;
    }
    elements.add(start + offset, size);
  }
  const Operand& in = footprint.add(
      reads(src, elements.finish()).because("an offset is past the end; offsets are in bytes"));

  footprint.run([&] {
    for (uint64_t i = 0; i < total; ++i) {
      store_bits(out.data + i * size, size,
                 load_bits(in.data + start + load<uint32_t>(list.data + 4 * i), size));
    }
  });
}

}  // namespace ascref
