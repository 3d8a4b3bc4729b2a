// Interleave and DeInterleave. The two sources count as one row, and so do the two destinations.
#include "instr/vector/crosslane/crosslane.h"

namespace ascref {

void run_interleave(Call& call, const Row& row, const Op& op) {
  const uint64_t size = element_size(op);
  uint64_t count = call.count("count", op.count);
  if (count % 2 != 0) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "count is %" PRIu64 ", but must be even", count)
        .help("round it up, and ignore the last element");
    count = 0;
  }
  if (call.has_no_work(count)) return;
  const bool has_one_source = row.opcode == ASCREF_VECTOR_DEINTERLEAVE_ONE;
  const uint64_t each = has_one_source ? count / 2 : count;  // elements in a destination

  Footprint footprint(call, kV);
  uint8_t* const dst[] = {footprint.add(writes(named_at(op.dst, "dst0"), each * size)).data,
                          footprint.add(writes(named_at(op.extra, "dst1"), each * size)).data};
  const Operand& src0 = footprint.add(reads(named_at(op.src0, "src0"), count * size));
  const Operand& src1 =
      has_one_source ? src0 : footprint.add(reads(named_at(op.src1, "src1"), count * size));

  footprint.run([&] {
    const uint8_t* const src[] = {src0.data, src1.data};
    for (uint64_t half = 0; half < 2; ++half) {
      for (uint64_t i = 0; i < each; ++i) {
        const uint64_t zipped = half * each + i;
        const uint64_t unzipped = 2 * i + half;
        const uint8_t* from = row.opcode == ASCREF_VECTOR_INTERLEAVE
                                  ? src[zipped % 2] + zipped / 2 * size
                              : unzipped < count ? src[0] + unzipped * size
                                                 : src[1] + (unzipped - count) * size;
        store_bits(dst[half] + i * size, size, load_bits(from, size));
      }
    }
  });
}

}  // namespace ascref
