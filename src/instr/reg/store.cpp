// Stores of registers: the layout makes an image of the lanes, and pieces of that go to UB.
#include "check/place.h"
#include "instr/reg/move.h"

namespace ascref::reg {
namespace {

using Tail = VectorFunction::Tail;

// No small number that a fresh variable may hold is a link.
constexpr uint64_t kFirstLink = 0x57011ED000000000;

class Store {
 public:
  Store(Call& call, const Move& move)
      : call_(call), move_(move), size_(move.element_size), to_(shifted(move.at, move.offset)) {
    if (to_.name == nullptr) to_.name = "dst";
    if (move.reg != nullptr) image_ = move.reg->bytes;
  }

  void run() {
    switch (move_.layout) {
      case ASCREF_LAYOUT_UNALIGNED:
      case ASCREF_LAYOUT_EDGE: return store_unaligned();
      case ASCREF_LAYOUT_SQUEEZED:
      case ASCREF_LAYOUT_SQUEEZED_EDGE: return store_squeezed();
      case ASCREF_LAYOUT_INDEXED: choose_indexed(); break;
      case ASCREF_LAYOUT_ONE: choose_first(size_); break;
      default:
        move_.is_mask != 0 ? choose_bits(move_.layout == ASCREF_LAYOUT_HALF ? 2 : 1)
                           : choose_lanes();
    }
    if (pieces_.empty()) return;
    const ByteSet bytes = pieces_.bytes(call_.core);
    if (move_.layout == ASCREF_LAYOUT_INDEXED) judge_distinct(bytes);
    write(bytes, bytes, move_.reg);
  }

 private:
  // Judges `claimed`, and writes the pieces, which are the bytes `written`.
  void write(const ByteSet& claimed, const ByteSet& written, const void* reg) {
    Footprint footprint(call_, kV);
    const Operand& dst = footprint.add(writes(to_, claimed).aligned(alignment_));
    Origin origin;
    origin.add(move_.reg).add(move_.second).add(move_.mask).add(move_.index);
    const StreamAccess access = {kVectorStores,
                                 dst,
                                 written.at(dst.address()),
                                 reg,
                                 move_.reg != nullptr ? origin.latest_load : UINT64_MAX,
                                 move_.layout <= ASCREF_LAYOUT_INTERLEAVED};
    if (dst.data != nullptr && !pieces_.empty()) judge_stream_order(call_, access);
    footprint.run([&] {
      record_in_stream(call_, access);
      for (const Pieces::Piece& piece : pieces_)
        std::memcpy(dst.data + piece.in_ub, image_ + piece.in_image, piece.size);
    });
  }

  void judge_stored(const Bits& bytes) {
    judge_strays(call_, move_.reg, bytes, "stores");
    judge_strays(call_, move_.second, bytes, "stores");
  }

  void join_registers(size_t size) {
    interleave(size, room_, move_.reg->bytes, move_.second->bytes);
    image_ = room_;
  }

  // The first `size` bytes of the elements.
  void choose_first(size_t size) {
    alignment_ = size_;
    judge_stored(Bits::first(has_halves(move_) ? size / 2 : size));
    if (has_halves(move_)) join_registers(size_ / 2);
    pieces_.add(0, 0, size);
  }

  // One bit of a mask in every `step`.
  void choose_bits(size_t step) {
    judge_stored(Bits::all().starts(step));
    alignment_ = sizeof(Bits) / step;
    pieces_.add(0, 0, alignment_);
    if (step == 1) return;
    uint8_t each[kBytes];
    bits_to_bytes(each, move_.reg->bytes);
    std::memset(room_, 0, kBytes);
    pack(1, step, room_, each);
    store(room_, bytes_to_bits(room_).words);
    image_ = room_;
  }

  void choose_lanes() {
    const size_t shrink = move_.layout == ASCREF_LAYOUT_HALF      ? 2
                          : move_.layout == ASCREF_LAYOUT_QUARTER ? 4
                                                                  : 1;
    const size_t grow = move_.second != nullptr ? 2 : 1;
    const size_t element = has_halves(move_) ? size_ / 2 : size_;
    const size_t lane = element * shrink;
    const ascref_reg* mask = move_.layout != ASCREF_LAYOUT_INTERLEAVED ? move_.mask : nullptr;
    const Bits chosen = bits_of(mask).starts(lane);
    judge_stored(chosen.widened(element));
    judge_strays(call_, mask, Bits::all().starts(lane), "selects by");
    if (grow == 2) join_registers(element);
    if (shrink != 1) {
      pack(element, shrink, room_, move_.reg->bytes);
      image_ = room_;
    }
    Bits bytes = chosen.widened(lane);
    if (move_.layout != ASCREF_LAYOUT_STRIDED && bytes.is_full())
      return pieces_.add(0, 0, lanes_in(kBytes * grow, shrink));
    take_runs(bytes.words.data(), 0, bytes.words.size(), [&](const ByteRange& run) {
      add_run(lanes_in(run.begin * grow, shrink), lanes_in(run.end * grow, shrink));
    });
  }

  void add_run(uint64_t begin, uint64_t end) {
    if (move_.layout != ASCREF_LAYOUT_STRIDED) return pieces_.add(begin, begin, end - begin);
    for (uint64_t next = 0; begin < end; begin = next) {
      next = std::min(end, round_up(begin + 1, kDataBlock));
      pieces_.add(begin / kDataBlock * move_.count * kDataBlock + begin % kDataBlock, begin,
                  next - begin);
    }
  }

  void choose_indexed() {
    alignment_ = size_;
    add_indexed(call_, move_, to_, pieces_);
    const size_t element = has_halves(move_) ? size_ / 2 : size_;
    judge_stored(bits_of(move_.mask).starts(std::max<size_t>(element, 2)).widened(element));
    if (has_halves(move_)) join_registers(element);
  }

  void judge_distinct(const ByteSet& bytes) {
    if (bytes.outline.end() > ByteSetBuilder::kReach) return;
    uint64_t size = 0;
    bytes.for_each_range([&](const ByteRange& range) { size += range.end - range.begin; });
    if (size == static_cast<uint64_t>(pieces_.end() - pieces_.begin()) * size_) return;
    call_.report(ASCREF_RULE_TOLERATED_LIMIT, "two indices name the same element of %s", to_.name)
        .help(
            "a device keeps either value, and ascref the later lane's; make the indices distinct");
  }

  void store_squeezed() {
    std::optional<uint64_t>& squeezed = call_.core.function.squeezed;
    int64_t& counted = call_.core.registers.squeezed_bytes;
    const bool is_edge = move_.layout == ASCREF_LAYOUT_SQUEEZED_EDGE;
    if (!is_edge && !squeezed) {
      call_.report(ASCREF_RULE_TOLERATED_LIMIT, "no squeeze has counted the bytes of this store")
          .help("put a Squeeze with STORE_REG, or asc_squeeze_with_status, before each such store");
      return;
    }
    const int64_t before =
        std::max<int64_t>(counted - static_cast<int64_t>(squeezed.value_or(0)), 0);
    to_ = shifted(to_, before);
    if (!is_edge) choose_first(*squeezed);
    write_and_hold(is_edge);
    if (call_.refused() || is_edge) return;
    counted = before + (move_.count != 0 ? static_cast<int64_t>(*squeezed) : 0);
    squeezed.reset();
  }

  void store_unaligned() {
    const bool is_edge = move_.layout == ASCREF_LAYOUT_EDGE;
    if (move_.is_mask != 0) {
      choose_bits(size_);
    } else if (!is_edge) {
      const size_t lanes = lanes_in((has_halves(move_) ? 2 : 1) * kBytes, size_);
      if (!call_.in_range("the count", move_.count, 0, static_cast<int64_t>(lanes))) return;
      choose_first(move_.count * size_);
    }
    write_and_hold(is_edge || move_.unaligned == nullptr);
  }

  Tail* find_tail(uint64_t link) const {
    for (Tail& tail : call_.core.function.tails) {
      if (tail.link == link) return &tail;
    }
    return nullptr;
  }

  // The bytes that the unalign register holds come first. Unless the store `flushes`, those after
  // the last block boundary stay in it.
  void write_and_hold(bool flushes) {
    const uint64_t size = pieces_.empty() ? 0 : pieces_.begin()->size;
    const auto start = reinterpret_cast<uintptr_t>(to_.address);
    const uint64_t link = move_.unaligned != nullptr ? move_.unaligned->link : 0;
    Tail* const tail = link != 0 ? find_tail(link) : nullptr;
    const uint64_t held = tail != nullptr && tail->end == start ? tail->size : 0;
    if (tail != nullptr && held == 0) {
      report_unflushed(call_, *tail,
                       ("the call at " + location(call_.site.file, call_.site.line) +
                        " does not go on where it ended")
                           .c_str());
    }
    uint8_t joined[kDataBlock + 2 * kBytes];
    if (held != 0) {
      std::memcpy(joined, tail->bytes.data(), held);
      to_.address = reinterpret_cast<const void*>(start - held);
      to_.size += held;
      alignment_ = 1;
    }
    if (size != 0) std::memcpy(joined + held, image_, size);
    image_ = joined;

    const uint64_t total = held + size;
    const uint64_t kept = flushes ? 0 : std::min(total, (offset_in_block() + total) % kDataBlock);
    Tail* const place = tail != nullptr ? tail : find_tail(0);
    if (kept != 0 && place == nullptr) {
      call_
          .report(ASCREF_RULE_BAD_ARGUMENT,
                  "8 unalign registers already hold bytes, and a device has 4")
          .help("finish each unaligned store with StoreUnAlignPost or asc_storeunalign_post");
    }
    const void* const reg = move_.reg != nullptr || tail == nullptr ? move_.reg : tail->reg;
    pieces_.clear();
    pieces_.add(0, 0, total - kept);
    if (total != 0) write(ByteSet{{0, total}}, ByteSet{{0, total - kept}}, reg);
    image_ = nullptr;
    if (call_.refused()) return;
    if (tail != nullptr) tail->link = 0;
    if (kept == 0) return;
    *place = {kFirstLink + ++call_.core.function.count, start + size, kept, {}, reg, call_.site};
    std::memcpy(place->bytes.data(), joined + total - kept, kept);
    move_.unaligned->link = place->link;
  }

  uint64_t offset_in_block() const {
    Place place;
    locate(call_.core, to_, ASCREF_UB, call_.site.vendor, place);
    return (place.offset != kUnknown ? place.offset : reinterpret_cast<uintptr_t>(to_.address)) %
           kDataBlock;
  }

  Call& call_;
  const Move& move_;
  const size_t size_;  // of an element
  ascref_operand to_;
  uint32_t alignment_ = kDataBlock;
  const uint8_t* image_ = nullptr;
  alignas(32) uint8_t room_[2 * kBytes];
  Pieces pieces_;
};

}  // namespace

void store_register(Call& call, const Move& move) {
  if (judge_move(call, move, true)) Store(call, move).run();
}

}  // namespace ascref::reg
