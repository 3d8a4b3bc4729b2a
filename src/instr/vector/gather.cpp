// Gather: element i of dst is the one that offset i names.
#include "instr/vector/lanes.h"
#include "instr/vector/vector.h"

namespace ascref {
namespace {

// Sorts single elements and joins them into as few extents as it can.
void join(std::vector<Extent>& extents) {
  std::sort(extents.begin(), extents.end(),
            [](const Extent& a, const Extent& b) { return a.begin < b.begin; });
  size_t kept = 0;
  for (const Extent& extent : extents) {
    if (kept == 0 || !absorb(extents[kept - 1], extent)) extents[kept++] = extent;
  }
  extents.resize(kept);
}

}  // namespace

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

  std::vector<Extent>& elements = call.core.extents;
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
    elements.push_back({start + offset, size});
  }
  join(elements);
  const Operand& in = footprint.add(
      reads(src, 0).only(elements).because("an offset is past the end; offsets are in bytes"));

  footprint.run([&] {
    for (uint64_t i = 0; i < total; ++i) {
      store_bits(out.data + i * size, size,
                 load_bits(in.data + start + load<uint32_t>(list.data + 4 * i), size));
    }
  });
}

}  // namespace ascref
