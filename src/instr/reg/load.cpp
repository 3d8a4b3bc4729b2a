// Loads of registers: pieces of UB make an image, and the layout spreads that over the lanes.
#include "check/place.h"
#include "instr/reg/move.h"
#include "kernels/lanes/fill.h"

namespace ascref::reg {
namespace {

// The link of an unalign register that will serve any address.
constexpr uint64_t kAnyBlock = 0xA11B10C5A11B10C5;

uint64_t block_of(const ascref_operand& operand, uint64_t further = 0) {
  return (reinterpret_cast<uintptr_t>(operand.address) + further) / kDataBlock;
}

// The bytes of a layout that is all in one piece.
size_t image_size(const Move& move) {
  switch (move.layout) {
    case ASCREF_LAYOUT_ONE: return move.element_size;
    case ASCREF_LAYOUT_BLOCK: return kDataBlock;
    case ASCREF_LAYOUT_TO_BLOCKS: return size_t{8} * move.element_size;
    case ASCREF_LAYOUT_QUARTER: return kBytes / 4;
    case ASCREF_LAYOUT_HALF:
    case ASCREF_LAYOUT_TWICE: return kBytes / 2;
    case ASCREF_LAYOUT_EVERY_OTHER: return 2 * kBytes;
    default: return move.second != nullptr ? 2 * kBytes : kBytes;
  }
}

void distribute(const Move& move, uint8_t* lanes, uint8_t* second, const uint8_t* image) {
  const size_t size = move.element_size;
  if (move.second != nullptr)
    return deinterleave(has_halves(move) ? size / 2 : size, lanes, second, image);
  switch (move.layout) {
    case ASCREF_LAYOUT_ONE: return copy_lanes<1, 0>(size, lanes, image, lanes_in(kBytes, size));
    case ASCREF_LAYOUT_HALF: return spread(size, 2, lanes, image);
    case ASCREF_LAYOUT_QUARTER: return spread(size, 4, lanes, image);
    case ASCREF_LAYOUT_EVERY_OTHER:
      return copy_lanes<1, 2>(size, lanes, image, lanes_in(kBytes, size));
    case ASCREF_LAYOUT_TWICE:
      copy_lanes<2, 1>(size, lanes, image, kBytes / 2 / size);
      return copy_lanes<2, 1>(size, lanes + size, image, kBytes / 2 / size);
    case ASCREF_LAYOUT_BLOCK:
      for (size_t at = 0; at < kBytes; at += kDataBlock) std::memcpy(lanes + at, image, kDataBlock);
      return;
    case ASCREF_LAYOUT_TO_BLOCKS:
      for (size_t i = 0; i < 8; ++i)
        copy_lanes<1, 0>(size, lanes + i * kDataBlock, image + i * size, kDataBlock / size);
      return;
    default: std::memcpy(lanes, image, kBytes);
  }
}

// The same for a mask, whose image has bits for elements.
Bits distribute_bits(const Move& move, const uint8_t* image) {
  uint8_t bytes[2 * kBytes];
  uint8_t lanes[kBytes];
  bits_to_bytes(bytes, image, image_size(move) / 8);
  distribute(move, lanes, nullptr, bytes);
  return bytes_to_bits(lanes);
}

// A pointer does not say which tensor at a fixed address it is from, so the longest counts.
uint64_t room_in_tensors(const Aliases& tensors, uintptr_t address) {
  uint64_t room = 0;
  for (const Region& tensor : tensors.all())
    room = std::max(room, room_in(tensor.begin, tensor.size, address));
  return room != 0 ? room : kUnknown;
}

class Load {
 public:
  Load(Call& call, const Move& move)
      : call_(call), move_(move), from_(shifted(move.at, move.offset)) {
    if (from_.name == nullptr) from_.name = "src";
  }

  void run() {
    if (move_.layout == ASCREF_LAYOUT_EDGE) {
      move_.unaligned->link = block_of(from_);
      return;
    }
    choose_pieces();
    if (call_.refused()) return;
    if (pieces_.empty()) return write_registers();

    Footprint footprint(call_, kV);
    const Operand& source = footprint.add(reads(from_, bytes_to_judge()).aligned(alignment_));
    StreamAccess access = {kVectorLoads, source, source.bytes(), move_.reg};
    access.may_be_ragged = is_in_one_piece() && move_.layout != ASCREF_LAYOUT_ONE;
    if (source.data != nullptr && has_stored(call_.core.function)) {
      if (is_gather()) judge_stream_order(call_, access);
      if (!is_gather()) overtaken_ = find_overtaken(call_, access);
    }
    const auto effect = [&] {
      data_ = source.data;
      origin_.latest_load = record_in_stream(call_, access);
      write_registers();
    };
    if (source.extent.size != 0) return footprint.run(effect);
    if (!call_.refused()) effect();
  }

 private:
  bool is_gather() const {
    return move_.layout == ASCREF_LAYOUT_INDEXED || move_.layout == ASCREF_LAYOUT_INDEXED_BLOCKS;
  }
  bool is_in_one_piece() const { return !is_gather() && move_.layout != ASCREF_LAYOUT_STRIDED; }

  void choose_pieces() {
    if (move_.layout == ASCREF_LAYOUT_INDEXED) {
      alignment_ = move_.element_size;
      return add_indexed(call_, move_, from_, pieces_);
    }
    if (move_.layout == ASCREF_LAYOUT_INDEXED_BLOCKS) return add_indexed_blocks();
    if (move_.layout == ASCREF_LAYOUT_STRIDED) return add_strided_blocks();
    const size_t size = image_size(move_) / (move_.is_mask != 0 ? 8 : 1);
    alignment_ = std::min<size_t>(size, kDataBlock);
    pieces_.add(0, 0, size);
    if (move_.layout == ASCREF_LAYOUT_UNALIGNED) judge_unaligned();
  }

  // A block is loaded whole if any of its lanes is selected.
  void add_strided_blocks() {
    const Bits chosen = bits_of(move_.mask).starts(move_.element_size);
    for (size_t block = 0; block < 8; ++block) {
      if (chosen.any_in_block(block))
        pieces_.add(block * move_.count * kDataBlock, block * kDataBlock, kDataBlock);
    }
  }

  // The first eight lanes of 4 bytes, in the index and in the mask, stand for the blocks.
  void add_indexed_blocks() {
    const Bits chosen = bits_of(move_.mask) & Bits::first(32);
    judge_strays(call_, move_.index, chosen.lanes(4), "takes its indices from");
    for (size_t block = 0; block < 8; ++block) {
      if (!chosen.has(4 * block)) continue;
      const auto offset = load<uint32_t>(move_.index->bytes + 4 * block);
      pieces_.add(offset, block * kDataBlock, kDataBlock);
      if (offset % kDataBlock == 0) continue;
      call_
          .report(ASCREF_RULE_MISALIGNED, "index %zu is %u, which is no multiple of 32", block,
                  offset)
          .help("an index is the offset of a block, in bytes");
      return;
    }
  }

  // A device takes the bytes before the first block boundary from the unalign register.
  void judge_unaligned() {
    alignment_ = move_.element_size;
    if (move_.unaligned == nullptr || reinterpret_cast<uintptr_t>(from_.address) % kDataBlock == 0)
      return;
    const uint64_t link = move_.unaligned->link;
    if (link == kAnyBlock || link == block_of(from_)) return;
    call_
        .report(ASCREF_RULE_TOLERATED_LIMIT,
                "the unalign register does not hold the block where %s starts", from_.name)
        .help("call LoadUnAlignPre or asc_loadunalign_pre with this address first");
  }

  // What lies past the end of the buffer is left out, unless the load leaves UB or is a gather.
  ByteSet bytes_to_judge() {
    const ByteSet all = pieces_.bytes(call_.core);
    if (is_gather()) return all;
    Place place;
    locate(call_.core, from_, ASCREF_UB, call_.site.vendor, place);
    const uint64_t end = all.outline.end();
    const Arena& ub = call_.core.memory.ub;
    const bool is_in_ub = place.kind == Place::kUb;
    if (is_in_ub && place.region == nullptr) {
      const auto address = reinterpret_cast<uintptr_t>(from_.address);
      place.room = std::min(place.room, room_in_tensors(call_.core.memory.aliases, address));
    }
    if (end <= place.room || !place.exists() ||
        (is_in_ub && end > room_in(ub.begin(), ub.size(), ub.begin() + place.offset)))
      return all;
    owned_ = place.room;
    if (!is_in_ub) readable_ = place.room;
    return pieces_.bytes(call_.core, owned_);
  }

  void write_registers() {
    if (!is_in_one_piece()) origin_.add(move_.mask).add(move_.index);
    Bits strays[2];
    if (owned_ != UINT64_MAX || overtaken_.number != 0) find_strays(strays);
    alignas(32) uint8_t room[2 * kBytes];
    const uint8_t* image = is_in_one_piece() && readable_ == UINT64_MAX ? data_ : copy_image(room);
    if (move_.is_mask != 0) {
      store(move_.reg->bytes, distribute_bits(move_, image).words);
    } else {
      distribute(move_, move_.reg->bytes, move_.second != nullptr ? move_.second->bytes : nullptr,
                 image);
    }
    origin_.write_to(*move_.reg, strays[0]);
    if (move_.second != nullptr) origin_.write_to(*move_.second, strays[1]);
    if (move_.layout == ASCREF_LAYOUT_UNALIGNED && move_.unaligned != nullptr) {
      const uint64_t further = static_cast<uint64_t>(move_.count) * move_.element_size;
      move_.unaligned->link = move_.count == -1 ? kAnyBlock : block_of(from_, further);
    }
  }

  // Past the end of a host's array there is nothing to read.
  const uint8_t* copy_image(uint8_t* image) const {
    std::memset(image, 0, 2 * kBytes);
    if (move_.layout == ASCREF_LAYOUT_INDEXED) {
      with_size(move_.element_size, [&, data = data_](auto zero) {
        for (const Pieces::Piece& piece : pieces_)
          store(image + piece.in_image, load<decltype(zero)>(data + piece.in_ub));
      });
      return image;
    }
    for (const Pieces::Piece& piece : pieces_) {
      const size_t size = bytes_before(readable_, piece);
      if (size != 0) std::memcpy(image + piece.in_image, data_ + piece.in_ub, size);
      fill(image, piece.in_image + size, piece.in_image + piece.size, kUnwritten);
    }
    return image;
  }

  // The marks of stray bytes are spread as the bytes are.
  void find_strays(Bits (&strays)[2]) {
    uint8_t marks[2 * kBytes] = {};
    for (const Pieces::Piece& piece : pieces_) {
      const size_t sound = bytes_before(owned_, piece);
      std::memset(marks + piece.in_image + sound, 0xFF, piece.size - sound);
      const uint64_t begin = reinterpret_cast<uintptr_t>(from_.address) + piece.in_ub;
      for (const ByteRange& store : overtaken_.stores) {
        const ByteRange shared = overlap(store, {begin, begin + piece.size});
        if (!is_empty(shared))
          std::memset(marks + piece.in_image + (shared.begin - begin), 0xFF,
                      shared.end - shared.begin);
      }
    }
    origin_.mark = Origin::kHasStrays;
    origin_.file = call_.site.file;
    origin_.line = call_.site.line;
    origin_.overtaking = overtaken_.number;
    if (move_.is_mask != 0) {
      strays[0] = distribute_bits(move_, marks);
      return;
    }
    uint8_t lanes[2][kBytes] = {};
    distribute(move_, lanes[0], lanes[1], marks);
    for (size_t i = 0; i < 2; ++i) strays[i] = bytes_to_bits(lanes[i]);
  }

  static size_t bytes_before(uint64_t limit, const Pieces::Piece& piece) {
    return std::min<uint64_t>(piece.size, limit - std::min(limit, piece.in_ub));
  }

  Call& call_;
  const Move& move_;
  ascref_operand from_;
  uint32_t alignment_ = kDataBlock;
  uint64_t owned_ = UINT64_MAX;     // where its buffer ends, if the load goes further
  uint64_t readable_ = UINT64_MAX;  // the same, if no memory follows
  const uint8_t* data_ = nullptr;
  Overtaken overtaken_;
  Origin origin_;
  Pieces pieces_;
};

}  // namespace

void load_register(Call& call, const Move& move) {
  if (judge_move(call, move, false)) Load(call, move).run();
}

}  // namespace ascref::reg
