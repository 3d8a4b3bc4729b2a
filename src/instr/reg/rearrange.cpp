// The operations that move lanes about within registers.
#include "instr/reg/table.h"
#include "kernels/lanes/functions.h"

namespace ascref::reg {
namespace {

// From the 512 bytes of both sources to those of both results. A mask has a byte for each bit here.
void rearrange(const Op& op, uint8_t* to, const uint8_t* from) {
  const bool is_mask = op.type == ASCREF_BOOL;
  const size_t size = is_mask ? size_t{1} << op.mode : size_of(op.type);
  const size_t half = op.part * kBytes / 2;
  if (op.opcode == ASCREF_REG_INTERLEAVE) return interleave(size, to, from, from + kBytes);
  if (op.opcode == ASCREF_REG_DEINTERLEAVE) return deinterleave(size, to, to + kBytes, from);
  if (op.opcode == ASCREF_REG_PACK) {
    std::memset(to, 0, kBytes);
    return pack(size_of(op.dst_type), 2, to + half, from);
  }
  if (!type_info(op.type).is_signed) return spread(size, 2, to, from + half);
  lane::convert({to, from + half, from + half, kBytes / 2 / size, op.type, op.dst_type, 0, {}});
}

}  // namespace

void run_rearrangement(Call& /*call*/, const Row& row, const Op& op) {
  const ascref_reg* const sources[] = {op.src0, op.src1};
  ascref_reg* const results[] = {op.dst, op.dst1};
  const size_t count = (row.traits & kDst1) != 0 ? 2 : 1;
  const Origin origin = Origin().add(op.src1).add(op.src0);
  alignas(32) uint8_t from[2 * kBytes];
  alignas(32) uint8_t to[2 * kBytes];

  // The marks of stray bytes move as the bytes do.
  Bits strays[2];
  if (origin.has_strays()) {
    for (size_t i = 0; i < count; ++i)
      bits_to_bytes(from + i * kBytes, strays_of(sources[i]).words.data());
    rearrange(op, to, from);
    for (size_t i = 0; i < count; ++i) strays[i] = bytes_to_bits(to + i * kBytes);
  }
  for (size_t i = 0; i < count; ++i) {
    if (op.type == ASCREF_BOOL) {
      bits_to_bytes(from + i * kBytes, sources[i]->bytes);
    } else {
      // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): run() has checked the sources
      std::memcpy(from + i * kBytes, sources[i]->bytes, kBytes);
    }
  }
  rearrange(op, to, from);
  for (size_t i = 0; i < count; ++i) {
    if (op.type == ASCREF_BOOL) {
      store(results[i]->bytes, bytes_to_bits(to + i * kBytes).words);
    } else {
      std::memcpy(results[i]->bytes, to + i * kBytes, kBytes);
    }
    origin.write_to(*results[i], strays[i]);
  }
}

void run_broadcast(Call& /*call*/, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  uint8_t lanes[kBytes];
  copy_lanes<1, 0>(size, lanes, op.src0->bytes, kBytes / size);
  const bool strays = strays_of(op.src0).touched(size).has(0);
  write_selected(op, *op.dst, size, lanes, origin_of(op), strays ? Bits::all() : Bits{});
}

void run_permute(Call& /*call*/, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  const Bits stray_sources = strays_of(op.src0).touched(size);
  uint8_t lanes[kBytes];
  Bits strays;
  for (size_t at = 0; at < kBytes; at += size) {
    const size_t from = op.src1->bytes[at] * size % kBytes;
    store_bits(lanes + at, size, load_bits(op.src0->bytes + from, size));
    strays.set(at, stray_sources.has(from));
  }
  write_selected(op, *op.dst, size, lanes, origin_of(op),
                 (strays | strays_of(op.src1)).touched(size));
}

void run_squeeze(Call& call, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  std::optional<uint64_t>& squeezed = call.core.function.squeezed;
  const bool counts = op.mode == 1;
  if (counts && squeezed) {
    call.report(ASCREF_RULE_TOLERATED_LIMIT, "what the squeeze before this one kept was not stored")
        .help("a squeeze that counts into AR and an unaligned store must take turns");
  }
  judge_selected(call, op.src0, op.mask, size, "keeps");
  if (call.refused()) return;

  uint8_t kept[kBytes] = {};
  size_t end = 0;
  const Bits chosen = bits_of(op.mask).starts(size);
  with_size(size, [&](auto zero) {
    uint8_t* to = kept;
    const uint8_t* from = op.src0->bytes;
    for (uint64_t left : chosen.words) {
      for (; left != 0; left &= left - 1, to += sizeof zero)
        store(to, load<decltype(zero)>(from + __builtin_ctzll(left)));
      from += 64;
    }
    end = to - kept;
  });
  std::memcpy(op.dst->bytes, kept, kBytes);
  origin_of(op).write_to(*op.dst);
  if (!counts) return;
  squeezed = end;
  call.core.registers.squeezed_bytes += static_cast<int64_t>(end);
}

// Each lane gets the number of selected lanes before it.
void run_unsqueeze(Call& /*call*/, const Row& /*row*/, const Op& op) {
  const size_t size = size_of(op.type);
  const Bits chosen = bits_of(op.mask);
  const Bits stray_choices = strays_of(op.mask);
  const Origin origin = origin_of(op);
  uint64_t count = 0;
  size_t sound = kBytes;
  for (size_t at = 0; at < kBytes; at += size) {
    store_bits(op.dst->bytes + at, size, count);
    count += chosen.has(at) ? 1 : 0;
    if (stray_choices.has(at)) sound = std::min(sound, at + size);
  }
  origin.write_to(*op.dst, ~Bits::first(sound));
}

}  // namespace ascref::reg
