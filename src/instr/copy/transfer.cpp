#include "instr/copy/transfer.h"

#include "instr/copy/atomic.h"

namespace ascref {
namespace {

struct Route {
  Pipe pipe;
  ascref_space dst;
  ascref_space src;
};

// By ascref_direction.
constexpr Route kRoutes[] = {
    {kMte2, ASCREF_UB, ASCREF_GM}, {kMte3, ASCREF_GM, ASCREF_UB}, {kV, ASCREF_UB, ASCREF_UB}};

[[gnu::cold]] void report_self_overlap(Call& call, const Side& dst) {
  call.report(ASCREF_RULE_OPERAND_OVERLAP, "pieces of %" PRIu64 " bytes overlap each other in %s",
              dst.size, dst.operand.name)
      .operand(dst.operand.name)
      .help("a stride runs from the start of one piece to the start of the next, and is no gap");
}

uint64_t total_size(const ByteSet& set) {
  uint64_t total = 0;
  set.for_each_range([&](const ByteRange& range) { total += range.end - range.begin; });
  return total;
}

// Rows of bursts into UB, with padding around each. The last row may stop short at `end`.
void write_padded_rows(uint8_t* dst, uint64_t end, const uint8_t* src, const Transfer& shape,
                       uint64_t row_size, uint64_t pad_value) {
  const Padding& padding = shape.padding;
  Walk::Cursor rows(shape.dst);
  Walk::Cursor bursts(shape.src);
  for (uint64_t i = 0; i < shape.dst.count(); ++i) {
    const uint64_t row = rows.next();
    uint8_t* const data = dst + row + padding.left;
    for (uint64_t j = 0; j < shape.bursts_in_row; ++j)
      std::memcpy(data + j * shape.size, src + bursts.next(), shape.size);
    const uint64_t word = std::min<uint64_t>(padding.element_size, 4);
    const uint64_t pattern = padding.takes_pad_value()
                                 ? pad_pattern(pad_value, padding.element_size)
                                 : repeated(load_bits(data, word), word);
    fill(dst + row, 0, padding.left, pattern);
    fill(dst + row, padding.left + shape.bursts_in_row * shape.size, std::min(row_size, end - row),
         pattern);
  }
}

template <class Write>
void for_each_burst(uint8_t* dst, const uint8_t* src, const Transfer& shape, const Write& write) {
  Walk::Cursor rows(shape.dst);
  Walk::Cursor bursts(shape.src);
  for (uint64_t i = 0; i < shape.dst.count(); ++i) {
    uint8_t* const row = dst + rows.next();
    for (uint64_t j = 0; j < shape.bursts_in_row; ++j)
      write(row + j * shape.size, src + bursts.next(), shape.size);
  }
}

}  // namespace

CopyFootprint::CopyFootprint(Call& call, ascref_direction direction, const Side& dst,
                             const Side& src)
    : footprint(call, kRoutes[direction].pipe) {
  const Route& route = kRoutes[direction];
  const bool sound = !call.refused();
  const uint64_t written = sound ? times(dst.walk.count(), dst.size) : 0;
  const bool crowded = written > dst.walk.span(dst.size);
  if (crowded) report_self_overlap(call, dst);
  out = &footprint.add(
      writes(dst.operand, dst.walk.outline(sound ? dst.size : 0))
          .in(route.dst)
          .atomically(route.dst == ASCREF_GM ? call.core.registers.atomic : Atomic::kNone)
          .padded(sound ? dst.spare : 0));
  in = &footprint.add(reads(src.operand, src.walk.outline(sound ? src.size : 0)).in(route.src));
  if (!sound || crowded || out->data == nullptr || in->data == nullptr) {
    out->extent = in->extent = {};  // a hull would race with what lies in its gaps
    return;
  }
  if (src.walk.is_nested()) in->only(src.walk.bytes(src.size, call.core.builders[0]));
  if (!dst.walk.is_nested()) return;
  const ByteSet pieces = dst.walk.bytes(dst.size, call.core.builders[1]);
  out->only(pieces);
  if (total_size(pieces) < written) report_self_overlap(call, dst);
}

// The copy engine's widest element has 32 bits, and it moves a wider one as two.
uint64_t pad_pattern(uint64_t value, uint64_t element_size) {
  return value == kUnwritten ? value : repeated(value, std::min<uint64_t>(element_size, 4));
}

void transfer(Call& call, ascref_direction direction, Given dst, Given src, const Transfer& shape) {
  Registers& registers = call.core.registers;
  const Padding& padding = shape.padding;
  if (call.has_no_work(times(shape.size, shape.src.count()))) {
    registers.copy_padding = padding.new_value.value_or(registers.copy_padding);
    return;
  }
  const uint64_t data_size = times(shape.size, shape.bursts_in_row);
  const uint64_t asked = padding.left + data_size + padding.right;
  const uint64_t row_size = direction == ASCREF_GM_TO_UB ? round_up(asked, kDataBlock) : data_size;
  const uint64_t spare = row_size - asked;
  const Atomic atomic = direction == ASCREF_UB_TO_GM ? registers.atomic : Atomic::kNone;
  if (atomic != Atomic::kNone) judge_atomic_copy(call, dst, shape.dst, shape.size);

  CopyFootprint copy(call, direction, {dst, shape.dst, row_size, spare},
                     {src, shape.src, shape.size});
  copy.footprint.run([&] {
    uint8_t* const to = copy.out->data;
    const uint8_t* const from = copy.in->data;
    registers.copy_padding = padding.new_value.value_or(registers.copy_padding);
    if (row_size != data_size) {
      const uint64_t end = shape.dst.outline(row_size).end() - (spare - copy.out->padding);
      write_padded_rows(to, end, from, shape, row_size, registers.copy_padding);
    } else if (atomic != Atomic::kNone) {
      const AtomicWriter combine(call.core);
      for_each_burst(to, from, shape, combine);
    } else {
      for_each_burst(to, from, shape,
                     [](uint8_t* a, const uint8_t* b, size_t size) { std::memmove(a, b, size); });
    }
  });
}

void transfer_bursts(Call& call, ascref_direction direction, Given dst, Given src,
                     const Bursts& bursts) {
  Transfer shape{bursts.size, Walk(), Walk(), 1, bursts.padding};
  shape.src.loop(bursts.count, bursts.src_stride);
  if (bursts.dst_stride == bursts.size && bursts.padding.left + bursts.padding.right == 0) {
    shape.bursts_in_row = bursts.count;
  } else {
    shape.dst.loop(bursts.count, bursts.dst_stride);
  }
  if (direction != ASCREF_UB_TO_UB) {
    for (const CopyLoop& loop : call.core.registers.copy_loops[direction]) {
      shape.src.loop(loop.count, loop.src_stride);
      shape.dst.loop(loop.count, loop.dst_stride);
    }
  }
  transfer(call, direction, dst, src, shape);
}

}  // namespace ascref
