// The target `fronts`: each of the vendor's calls hands the library just what it was given.
#include "spy.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <string_view>
#include <vector>

#include "targets.h"

namespace spy {
namespace {

struct {
  std::string_view spelling;
  const char* file;
  int line;
} current;
std::vector<uint64_t> noted, by_the_front;

[[noreturn]] void fail(const char* what) {
  std::fprintf(stderr, "%s:%d: %s: %s\n", current.file, current.line, current.spelling.data(),
               what);
  for (const auto* words : {&by_the_front, &noted}) {
    for (const uint64_t word : *words) std::fprintf(stderr, " %" PRIx64, word);
    std::fputc('\n', stderr);
  }
  std::abort();
}

void note(const ascref_slice& given);
void note(const ascref_dimension& given);
void note(const ascref_vector_operand& given);
using spy::note;

template <class T, size_t kLength>
void note(const T (&list)[kLength]) {
  for (const T& each : list) note(each);
}

template <class... Fields>
void note_all(const Fields&... fields) {
  (note(fields), ...);
}

void note(const ascref_slice& given) {
  note_all(given.first, given.last, given.gap, given.blocks, given.length);
}
void note(const ascref_dimension& given) {
  note_all(given.size, given.left_padding, given.right_padding, given.src_stride, given.dst_stride);
}
void note(const ascref_vector_operand& given) {
  note_all(given.at, given.block_stride, given.repeat_stride);
}

// The C API passes registers by value, so they are known by their first byte.
void note_registers(std::initializer_list<const void*> registers) {
  for (const void* each : registers) note(each != nullptr ? *static_cast<const uint8_t*>(each) : 0);
}

uint64_t bits_of(float number) { return __builtin_bit_cast(uint32_t, number); }

void draw_arguments(const uint8_t* data, size_t size) {
  size_t taken = 0;
  const auto next = [&] {
    ++taken;  // no two are alike for want of bytes
    return static_cast<uint8_t>(taken + (taken < size ? data[taken] : 0));
  };
  for (uint8_t* number : {&a, &b, &c, &d, &e, &f, &g, &h, &count, &repeat, &bits, &dst_block,
                          &src0_block, &src1_block, &dst_repeat, &src0_repeat, &src1_repeat})
    *number = next();
  yes = next() % 2 != 0;
  also = next() % 2 != 0;
  for (uint64_t* word : {&words[0], &words[1], &answer}) *word = next() * 0x9E3779B97F4A7C15U;
  uintptr_t address = 0;
  for (ascref_operand* at : {&dst, &src0, &src1, &extra, &tmp, more, more + 1, more + 2, more + 3})
    *at = {.address = reinterpret_cast<void*>(address += 0x1000), .size = next()};
}

}  // namespace

void note(uint64_t word) { noted.push_back(word); }
void note(const ascref_operand& given) { note(reinterpret_cast<uintptr_t>(given.address)); }

void note(const ascref_align_copy& given) {
  note_all(given.flags, given.direction, given.type, given.dst, given.src, given.n_burst,
           given.len_burst, given.left_padding, given.right_padding, given.src_step, given.dst_step,
           given.l2_cache_mode);
}
void note(const ascref_block_copy& given) {
  note_all(given.direction, given.dst, given.src, given.element_size, given.pieces,
           given.piece_blocks, given.src_gap, given.dst_gap);
}
void note(const ascref_broadcast& given) {
  note_all(given.flags, given.dst, given.src, given.tmp, given.element_size, given.rank, given.axis,
           given.dst_shape, given.src_shape);
}
void note(const ascref_cumsum& given) {
  note_all(given.flags, given.type, given.dst, given.last_row, given.src, given.tmp, given.rows,
           given.columns);
}
void note(const ascref_math& given) {
  note_all(given.flags, given.function, given.type, given.dst, given.sources, given.scalars,
           given.tmp, given.count);
}
void note(const ascref_matrix_copy& given) {
  note_all(given.direction, given.dst, given.src, given.type, given.small_c0, given.matrices,
           given.rows, given.columns, given.nd_matrix_stride, given.nd_row_stride,
           given.nz_matrix_stride, given.nz_column_stride, given.nz_row_stride);
}
void note(const ascref_merge& given) {
  note_all(given.type, given.dst, given.valid_bit, given.repeat, given.suspend);
  for (int k = 0; k < ascref_merge_queue_count(given.valid_bit); ++k)
    note_all(given.queues[k], given.lengths[k]);
}
void note(const ascref_ndim_copy& given) {
  note_all(given.flags, given.dst, given.src, given.element_size, given.dimensions,
           given.padding_bits, given.l2_cache_mode);
}
void note(const ascref_padded_copy& given) {
  note_all(given.direction, given.dst, given.src, given.element_size, given.pieces,
           given.piece_size, given.src_gap, given.dst_gap, given.left_padding, given.right_padding,
           given.padding_bits, given.use_padding, given.compact);
}
void note(const ascref_quantization& given) {
  note_all(given.flags, given.type, given.dst_type, given.dst, given.src, given.scales,
           given.offsets, given.tmp, bits_of(given.scale), bits_of(given.offset), given.count,
           given.scale_count, given.offset_count);
}
void note(const ascref_reduction& given) {
  note_all(given.flags, given.kind, given.type, given.dst, given.src, given.tmp, given.rows,
           given.columns, given.inner);
}
void note(const ascref_reg_move& given) {
  note_all(given.layout, given.element_size, given.is_mask, given.at, given.offset, given.count,
           given.index_size);
  note_registers({given.reg, given.second, given.mask, given.index, given.unaligned});
}
void note(const ascref_reg_op& given) {
  note_all(given.opcode, given.type, given.dst_type, given.mode, given.flags, given.part,
           given.scalar);
  note_registers({given.dst, given.dst1, given.src0, given.src1, given.carry, given.mask});
}
void note(const ascref_sliced_copy& given) {
  note_all(given.direction, given.dst, given.src, given.element_size, given.dimensions,
           given.dst_slices, given.src_slices);
}
void note(const ascref_softmax& given) {
  note_all(given.flags, given.kind, given.type, given.total_type, given.dst, given.src, given.sum,
           given.max, given.in_sum, given.in_max, given.exp_max, given.own_max, given.tmp,
           given.rows, given.columns, given.real_rows, given.real_columns, given.tiled_rows,
           given.tiled_columns, given.split_rows);
}
void note(const ascref_topk& given) {
  note_all(given.flags, given.dst, given.dst_indices, given.src, given.src_indices, given.finish,
           given.tmp, given.k, given.rows, given.inner, given.n, given.type, given.tiling->words);
}
void note(const ascref_value_sort& given) {
  note_all(given.flags, given.type, given.index_type, given.dst, given.dst_indices, given.src,
           given.src_indices, given.tmp, given.count);
}
void note(const ascref_vector_op& given) {
  note_all(given.opcode, given.type, given.dst_type, given.mode, given.flags, given.form,
           given.repeat, given.scalar, given.dst, given.src0, given.src1, given.extra, given.tmp);
  if (given.form == ASCREF_LANES_BITS) {
    note(given.mask[0]);
    if (ascref_type_size(given.type) < 4 && ascref_type_size(given.dst_type) < 4)
      note(given.mask[1]);
  } else if (given.form != ASCREF_LANES_REGISTER) {
    note(given.count);
  }
  take(given.result, 1);
}

void note_site(const ascref_call* call) {
  if (call == nullptr) return;
  const std::string_view spelling = current.spelling;
  const bool is_c = std::string_view(call->name).starts_with("asc_");
  const bool syncs = spelling.find("_sync(") != std::string_view::npos && spelling != "asc_sync()";
  if (spelling.find(call->name) == std::string_view::npos) fail("it gives another name");
  if (std::strcmp(call->file, current.file) != 0) fail("it loses the caller's place");
  if (call->dialect != (is_c ? ASCREF_DIALECT_C : ASCREF_DIALECT_ASCENDC) ||
      call->flags != (ASCREF_CALL_VENDOR | (syncs ? ASCREF_CALL_SYNC : 0)))
    fail("it gives the wrong dialect or flags");
}

void begin_front(const char* spelling, const char* file, int line) {
  current = {spelling, file, line};
  by_the_front.clear();
  noted.clear();
}

void begin_abi() { by_the_front.swap(noted); }

void compare() {
  if (by_the_front != noted) fail("it gives the library the first line, and not the second");
}

ascref_vector_op instruction(ascref_vector_opcode opcode, uint32_t operands,
                             ascref_lane_form form) {
  const bool repeats = form != ASCREF_LANES_COUNT && form != ASCREF_LANES_COUNT_OR_REGISTER;
  const auto strided = [&](uint32_t which, const ascref_operand& at, int block, int stride) {
    if ((operands & which) == 0) return ascref_vector_operand{};
    return ascref_vector_operand{at, repeats ? block : 0, repeats ? stride : 0};
  };
  return {.opcode = opcode,
          .type = ASCREF_F16,
          .dst_type = ASCREF_F16,
          .form = form,
          .count = count,
          .mask = {words[0], words[1]},
          .repeat = repeats ? repeat : 0,
          .scalar = {(operands & kScalar) != 0 ? bits : 0U},
          .dst = strided(kDst, dst, dst_block, dst_repeat),
          .src0 = strided(kSrc0, src0, src0_block, src0_repeat),
          .src1 = strided(kSrc1, src1, src1_block, src1_repeat),
          .extra = strided(kExtra, extra, 0, 0),
          .tmp = (operands & kTmp) != 0 ? tmp : kNone};
}

}  // namespace spy

void fuzz_fronts(const uint8_t* data, size_t size) {
  using namespace spy;
  static void (*const tables[])() = {spell_c_vector_calls,
                                     spell_c_casts,
                                     spell_c_crosslane_calls,
                                     spell_other_c_calls,
                                     spell_elementwise_calls,
                                     spell_crosslane_calls,
                                     spell_copies,
                                     spell_sorts,
                                     spell_modes_and_waits,
                                     spell_high_level_calls,
                                     spell_register_calls,
                                     spell_register_moves,
                                     spell_c_register_calls,
                                     spell_c_register_moves};
  draw_arguments(data, size);
  tables[size != 0 ? data[0] % std::size(tables) : 0]();
  fuzz_exports(data, size);
}
