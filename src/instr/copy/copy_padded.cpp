// DataCopyPad: pieces of any size, each of which takes whole blocks in UB.
#include "instr/copy/copies.h"
#include "instr/copy/transfer.h"

namespace ascref {

void copy_padded(Call& call, const ascref_padded_copy& copy) {
  if (!call.on_chip(!call.is_chip(ASCREF_CHIP_310P), "use DataCopy, in whole blocks of 32 bytes"))
    return;
  if (!call.in_range("the direction", copy.direction, ASCREF_GM_TO_UB, ASCREF_UB_TO_GM)) return;
  const auto element = static_cast<uint64_t>(copy.element_size);
  if (element != 1 && element != 2 && element != 4 && element != 8) {
    call.report(ASCREF_RULE_BAD_ARGUMENT, "elements cannot have %" PRId64 " bytes",
                copy.element_size)
        .help("use a type of 1, 2, 4 or 8 bytes");
    return;
  }
  const bool inward = copy.direction == ASCREF_GM_TO_UB;
  const int64_t most_padding = kDataBlock / copy.element_size;
  const uint64_t left =
      inward ? call.count("leftPadding", copy.left_padding, most_padding) * element : 0;
  const uint64_t right =
      inward ? call.count("rightPadding", copy.right_padding, most_padding) * element : 0;
  const uint64_t src_gap = call.count("srcStride", copy.src_gap);
  const uint64_t dst_gap = call.count("dstStride", copy.dst_gap);
  const uint64_t pieces = call.count("blockCount", copy.pieces, 4095);
  uint64_t size = call.count("blockLen", copy.piece_size, kMaxPieceBytes);
  if (call.refused()) size = 0;
  size = judge_copy_size(call, size, element,
                         "blockLen is in bytes: multiply the count by sizeof the element");
  if (size * pieces == 0) return transfer(call, copy.direction, copy.dst, copy.src, {0});

  const uint64_t in_ub = round_up(left + size + right, kDataBlock);
  if (!inward)
    return transfer(call, copy.direction, copy.dst, copy.src,
                    {size, pieces, size + dst_gap, in_ub + src_gap * kDataBlock});

  const uint64_t dst_stride = in_ub + dst_gap * kDataBlock;
  Footprint footprint(call, kMte2);
  const Operand& dst = footprint.add(writes(copy.dst, Extent::pieces(in_ub, pieces, dst_stride)));
  const Operand& src =
      footprint.add(reads(copy.src, Extent::pieces(size, pieces, size + src_gap)).in(ASCREF_GM));

  footprint.run([&] {
    for (uint64_t i = 0; i < pieces; ++i) {
      uint8_t* to = dst.data + i * dst_stride;
      const uint8_t* from = src.data + i * (size + src_gap);
      uint64_t filler = repeated(load_bits(from, element), element);
      if (left + right != 0)
        filler = copy.use_padding != 0 ? repeated(copy.padding_bits, element) : kUnwritten;
      fill(to, 0, left, filler);
      std::memcpy(to + left, from, size);
      fill(to, left + size, in_ub, filler);
    }
  });
}

}  // namespace ascref
