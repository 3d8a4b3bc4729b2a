// GatherMask, asc_reduce and asc_squeeze: they pack the lanes that a pattern keeps.
#include "instr/vector/crosslane/crosslane.h"

namespace ascref {
namespace {

// By `mode`. The first stands for the bits of src1.
constexpr uint8_t kPatterns[] = {0, 0x55, 0xAA, 0x11, 0x22, 0x44, 0x88, 0xFF};

class Compression {
 public:
  Compression(Call& call, const Op& op) : call_(call), op_(op), size_(element_size(op)) {}

  void run() {
    judge_geometry();
    uint64_t kept = 0;
    if (!call_.has_no_work(lanes_.repeats)) kept = judge_and_pack();
    if (call_.refused()) return;
    Registers& registers = call_.core.registers;
    if (lanes_.repeats != 0) registers.kept = {kept, true};
    if (op_.result != nullptr) *op_.result = kept;
    if (op_.form == ASCREF_LANES_REGISTER) return;
    registers.mask_counts = false;
    if (!call_.chip().emulates_masks) registers.mask = {static_cast<uint64_t>(op_.count), 0};
  }

 private:
  // In counter mode a repeat has any number of lanes, or on the first chips, the whole call has.
  void judge_geometry() {
    const Registers& registers = call_.core.registers;
    const bool follows_core = op_.form == ASCREF_LANES_REGISTER;
    const bool counts = follows_core ? registers.mask_counts : !has_mask(op_);
    const uint64_t width = lanes_per_repeat(op_);
    const uint64_t used = !counts        ? width
                          : follows_core ? static_cast<uint32_t>(registers.mask[0])
                                         : call_.count("mask", op_.count);
    const bool is_squeeze = op_.opcode == ASCREF_VECTOR_SQUEEZE;
    if (counts && (is_squeeze || call_.chip().has_first_gather_mask)) {
      lanes_ = Lanes::counted(width, used);
      call_.in_range("the number of repeats", static_cast<int64_t>(lanes_.repeats), 0, UINT16_MAX,
                     ASCREF_RULE_REPEAT_RANGE);
    } else {
      lanes_ = {width, judge_repeats(call_, op_.repeat, is_squeeze ? kMaxRepeat : UINT16_MAX), used,
                used};
    }
    src_.stepping = Stepping::packed(8 * size_, width);
    src_.stepping.block_stride =
        judge_stride(call_, "src0BlockStride", op_.src0.block_stride, UINT8_MAX);
    src_.stepping.repeat_stride = judge_stride(call_, "src0RepeatStride", op_.src0.repeat_stride,
                                               is_squeeze ? UINT8_MAX : UINT16_MAX);
    if (op_.mode == 0)
      bits_stride_ = judge_stride(call_, "src1RepeatStride", op_.src1.repeat_stride, UINT8_MAX);
    if (call_.refused() || used == 0) lanes_.repeats = 0;
  }

  ByteSet bytes_of_bits() const {
    if (lanes_.repeats == 0) return {};
    const uint64_t last = lanes_.repeats - 1;
    const uint64_t each = (lanes_.used + 7) / 8;
    if (lanes_.last == lanes_.used) return {Extent::pieces(each, lanes_.repeats, bits_stride_)};
    ByteSetBuilder& builder = call_.core.builders[1];
    builder.clear();
    builder.add(Extent::pieces(each, last, bits_stride_));
    builder.add(last * bits_stride_, (lanes_.last + 7) / 8);
    return builder.finish();
  }

  // The pattern for the 64 lanes from `first` on, less those past the end of the repeat.
  uint64_t word_at(uint64_t repeat, uint64_t first) const {
    const uint64_t lanes = std::min<uint64_t>(lanes_.end(repeat) - first, 64);
    uint64_t word = repeated(kPatterns[op_.mode], 1);
    if (op_.mode == 0)
      std::memcpy(&word, bits_ + repeat * bits_stride_ + first / 8, (lanes + 7) / 8);
    return word & UINT64_MAX >> (64 - lanes);
  }

  uint64_t kept_in(uint64_t repeat) const {
    const uint64_t end = lanes_.end(repeat);
    const uint64_t alike = op_.mode != 0 ? end / 64 : 0;
    uint64_t kept = alike * 8 * __builtin_popcount(kPatterns[op_.mode]);
    for (uint64_t first = 64 * alike; first < end; first += 64)
      kept += __builtin_popcountll(word_at(repeat, first));
    return kept;
  }

  template <class T>
  void pack(uint8_t* to) const {
    const uint8_t* const src = src_.operand->data;
    const uint64_t block_stride = src_.stepping.block_stride;
    constexpr uint64_t kPerBlock = kDataBlock / sizeof(T);
    for (uint64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
      const uint8_t* const from = src + repeat * src_.stepping.repeat_stride;
      for (uint64_t first = 0; first < lanes_.end(repeat); first += 64) {
        for (uint64_t word = word_at(repeat, first); word != 0; word &= word - 1, to += sizeof(T)) {
          const uint64_t lane = first + __builtin_ctzll(word);
          store(to, load<T>(from + lane / kPerBlock * block_stride + lane % kPerBlock * sizeof(T)));
        }
      }
    }
  }

  uint64_t judge_and_pack() {
    Footprint footprint(call_, kV);
    src_.operand = &footprint.add(
        reads(named_at(op_.src0, "src0"), bytes_of(lanes_, src_.stepping, call_.core.builders[0])));
    Operand* bits = nullptr;
    if (op_.mode == 0) {
      bits = &footprint.add(reads(named_at(op_.src1, "src1Pattern"), bytes_of_bits())
                                .because("it needs a bit for each lane"));
      bits_ = bits->data;
    }
    uint64_t kept = 0;
    const bool is_known = op_.mode != 0 || bits_ != nullptr;
    for (uint64_t repeat = 0; is_known && repeat < lanes_.repeats; ++repeat)
      kept += kept_in(repeat);
    Operand& dst = footprint.add(writes(named_at(op_.dst, "dst"), kept * size_));
    if (bits != nullptr && lanes_.repeats == 1 && lanes_.used <= lanes_.width)
      footprint.allow_overlap(dst, *bits);
    uint64_t so_far = 0;
    if (kept != 0) {
      judge_trailing_overlap(call_, footprint, lanes_, dst, src_, [&](uint64_t repeat) {
        return Extent::bytes((so_far += kept_in(repeat)) * size_);
      });
    }
    // Packed apart from dst, which may overwrite the source or the pattern.
    auto* packed = reinterpret_cast<uint8_t*>(
        call_.core.scratch.words(call_.refused() ? 0 : kept * size_ / 8 + 1));
    touch_result(footprint, call_.core.registers.kept);
    footprint.run([&] {
      with_size(size_, [&](auto zero) { pack<decltype(zero)>(packed); });
      std::memcpy(dst.data, packed, kept * size_);
    });
    return kept;
  }

  Call& call_;
  const Op& op_;
  const uint64_t size_;
  Lanes lanes_;
  Strided src_;
  const uint8_t* bits_ = nullptr;
  uint64_t bits_stride_ = 0;
};

}  // namespace

void run_gather_mask(Call& call, const Row& /*row*/, const Op& op) { Compression(call, op).run(); }

}  // namespace ascref
