// TransDataTo5HD: each repeat transposes 16 blocks that may lie anywhere, and whose addresses are
// in two address registers.
#include "instr/vector/crosslane/crosslane.h"

namespace ascref {
namespace {

constexpr size_t kListLength = 16;

// One side of the call: the blocks of a list, in every repeat.
class BlockList {
 public:
  BlockList(Call& call, const Op& op, bool is_dst)
      : name_(is_dst ? "a block of dstList" : "a block of srcList"), is_dst_(is_dst) {
    const auto first = static_cast<int64_t>(op.scalar[is_dst ? 0 : 1]);
    const auto& registers = call.core.registers.addresses;
    if (call.in_range(is_dst ? "the register of dst" : "the register of src", first, 0,
                      static_cast<int64_t>(registers.size()) - 2)) {
      for (size_t i = 0; i < kListLength; ++i) blocks_[i] = registers[first + i / 8][i % 8];
    }
    stride_ = judge_stride(call, is_dst ? "dstRepStride" : "srcRepStride",
                           (is_dst ? op.dst : op.src0).repeat_stride, UINT16_MAX);
    const bool takes_halves = element_size(op) == 1;
    const uint32_t high = is_dst ? ASCREF_VECTOR_HIGH_HALF : ASCREF_VECTOR_SRC_HIGH_HALF;
    size_ = takes_halves ? kDataBlock / 2 : kDataBlock;
    start_ = takes_halves && (op.flags & high) != 0 ? kDataBlock / 2 : 0;
    if (op.repeat == 1) start_ += stride_;  // the hardware steps before a single repeat
  }

  uint64_t size() const { return size_; }
  uint8_t* at(size_t i, uint64_t repeat) const {
    return static_cast<uint8_t*>(const_cast<void*>(blocks_[i].address)) + start_ + repeat * stride_;
  }
  // As host addresses.
  Extent bytes(size_t i, uint64_t repeats) const {
    return Extent::pieces(size_, repeats, stride_, address(i) + start_);
  }

  // Each block has its own bounds. Returns whether all are safe to touch.
  bool judge_places(Call& call, uint64_t repeats) const {
    for (size_t i = 0; i < kListLength; ++i) {
      Footprint own(call, kV);
      if (own.add(use(i, Extent::pieces(size_, repeats, stride_, start_))).data == nullptr ||
          call.refused())
        return false;
    }
    return true;
  }

  // For the order of the pipes, all blocks are one operand.
  Operand* add_to(Call& call, Footprint& footprint, uint64_t repeats,
                  ByteSetBuilder& builder) const {
    size_t lowest = 0;
    for (size_t i = 1; i < kListLength; ++i) lowest = address(i) < address(lowest) ? i : lowest;
    builder.clear();
    for (size_t i = 0; i < kListLength; ++i)
      builder.add(Extent::pieces(size_, repeats, stride_, address(i) - address(lowest) + start_));
    const ByteSet set = builder.finish();
    if (set.outline.end() > ByteSetBuilder::kReach) {
      call.report_unsupported("a list of blocks in host arrays that are over 16 MiB apart");
      return nullptr;
    }
    Operand& operand = footprint.add(use(lowest, {}));
    operand.only(set);
    return &operand;
  }

 private:
  uintptr_t address(size_t i) const { return reinterpret_cast<uintptr_t>(blocks_[i].address); }
  Use use(size_t i, const Extent& extent) const {
    return {{blocks_[i].address, 0, name_, blocks_[i].buffer, 0}, extent, is_dst_};
  }

  const char* name_;
  bool is_dst_;
  std::array<BlockAddress, kListLength> blocks_{};
  uint64_t stride_ = 0, size_ = 0, start_ = 0;
};

// The first repeat that reads what an earlier one wrote, or 0.
uint64_t first_clobbered(const BlockList& dst, const BlockList& src, uint64_t repeats) {
  for (uint64_t repeat = 1; repeat < repeats; ++repeat) {
    for (size_t i = 0; i < kListLength * kListLength; ++i) {
      const Extent read = {reinterpret_cast<uintptr_t>(src.at(i / kListLength, repeat)),
                           src.size()};
      if (first_shared(dst.bytes(i % kListLength, repeat), read)) return repeat;
    }
  }
  return 0;
}

// Column j of the 16 rows goes to block j, or for 4-byte elements to blocks 2j and 2j + 1.
template <class T>
void transpose_repeat(const BlockList& dst, const BlockList& src, uint64_t repeat) {
  constexpr size_t kColumns = sizeof(T) == 4 ? 8 : 16;
  T rows[kListLength][kColumns];
  T columns[kColumns * kListLength];
  for (size_t i = 0; i < kListLength; ++i) std::memcpy(rows[i], src.at(i, repeat), sizeof rows[i]);
  for (size_t i = 0; i < kColumns * kListLength; ++i)
    columns[i] = rows[i % kListLength][i / kListLength];
  for (size_t i = 0; i < kListLength; ++i)
    std::memcpy(dst.at(i, repeat), columns + i * kColumns, sizeof rows[i]);
}

}  // namespace

void set_address_register(Call& call, int64_t number, const ascref_operand* blocks) {
  auto& registers = call.core.registers.addresses;
  if (!call.in_range("the register", number, 0, static_cast<int64_t>(registers.size()) - 1) ||
      !call.is_given(blocks, "the list of 8 blocks"))
    return;
  for (size_t i = 0; i < 8; ++i) registers[number][i] = {blocks[i].address, blocks[i].buffer};
}

void run_transpose_blocks(Call& call, const Row& /*row*/, const Op& op) {
  const uint64_t repeats = judge_repeats(call, op.repeat);
  const BlockList dst(call, op, true);
  const BlockList src(call, op, false);
  if (call.refused() || repeats == 0 || !dst.judge_places(call, repeats) ||
      !src.judge_places(call, repeats))
    return;

  Footprint footprint(call, kV);
  Operand* out = dst.add_to(call, footprint, repeats, call.core.builders[0]);
  Operand* in = src.add_to(call, footprint, repeats, call.core.builders[1]);
  if (out == nullptr || in == nullptr) return;
  footprint.allow_overlap(*out, *in);
  const uint64_t clobbered =
      first_shared(out->bytes(), in->bytes()) ? first_clobbered(dst, src, repeats) : 0;
  if (clobbered != 0) report_clobbered_input(call, *out, *in, clobbered);

  const uint64_t size = element_size(op);
  const auto transpose = size == 1   ? transpose_repeat<uint8_t>
                         : size == 2 ? transpose_repeat<uint16_t>
                                     : transpose_repeat<uint32_t>;
  footprint.run([&] {
    for (uint64_t repeat = 0; repeat < repeats; ++repeat) transpose(dst, src, repeat);
  });
}

}  // namespace ascref
