#include "instr/copy/transfer.h"

namespace ascref {

uint64_t judge_copy_size(Call& call, uint64_t size, uint64_t unit, const char* help) {
  if (size % unit != 0) {
    call.report(ASCREF_RULE_COPY_SIZE,
                "the size is %" PRIu64 " bytes, not a multiple of %" PRIu64
                "; a device moves only %" PRIu64,
                size, unit, size - size % unit)
        .help(help);
  }
  return size - size % unit;
}

void transfer(Call& call, ascref_direction direction, const ascref_operand& dst,
              const ascref_operand& src, const Transfer& shape) {
  if (call.has_no_work(shape.size * shape.count)) return;
  const Route& route = kRoutes[direction];
  if (shape.count > 1 && shape.dst_stride < shape.size) {
    call.report(ASCREF_RULE_OPERAND_OVERLAP,
                "bursts of %" PRIu64 " bytes overlap in %s, whose stride is %" PRIu64, shape.size,
                dst.name, shape.dst_stride)
        .operand(dst.name)
        .help("on a 950 these arguments are strides, from start to start, and not gaps");
  }
  // Packed bursts are one piece, which is padded once.
  const Extent data = Extent::pieces(shape.size, shape.count, shape.dst_stride);
  const uint64_t padding = shape.pads ? round_up(data.size, kDataBlock) - data.size : 0;

  Footprint footprint(call, route.pipe);
  const Operand& out =
      footprint.add(writes(dst, Extent::pieces(data.size + padding, data.count, data.stride))
                        .in(route.dst)
                        .padded(padding));
  const Operand& in = footprint.add(
      reads(src, Extent::pieces(shape.size, shape.count, shape.src_stride)).in(route.src));

  footprint.run([&] {
    for (uint64_t i = 0; i < shape.count; ++i) {
      std::memcpy(out.data + i * shape.dst_stride, in.data + i * shape.src_stride, shape.size);
    }
    for (uint64_t i = 0; padding != 0 && i < data.count; ++i) {
      fill(out.data + i * data.stride, data.size,
           data.size + (i + 1 < data.count ? padding : out.padding), shape.padding);
    }
  });
}

}  // namespace ascref
