/* A line for each row of crosslane.def, from the manual's pages, and the checks that they share. */
#include "crosslane.h"

/* lanes.h explains the lists. The letters after a colon are modes 0, 1, 2 and so on. */
#define FLOATS(modes) "f16" modes " f32" modes
#define SHORTS(modes) "s16" modes " u16" modes
#define USUAL(modes) FLOATS(modes) " " SHORTS(modes) " s32" modes " u32" modes
#define PLAIN(modes) USUAL(modes) " bf16" modes
#define BYTES(modes) "s8" modes " u8" modes
#define LONGS(modes) "s64" modes " u64" modes
#define REALS(modes) PLAIN(modes) " " BYTES(modes) " " LONGS(modes)
#define TINY(modes) \
  "e4m3" modes " e5m2" modes " e8m0" modes " hif8" modes " e2m1" modes " e1m2" modes
#define EVERY REALS("") " " TINY("") " c32 c64 bool"

#define SIX ":NRFCAZ"
#define SEVEN ":NRFCAZO"
#define EIGHT ":NRFCAZOH"
#define COMPARED FLOATS(SIX) " s32:F"
#define SELECTED(modes) \
  REALS(modes)          \
  " c32" modes " c64" modes, FLOATS(modes), FLOATS(modes), USUAL(modes) " " BYTES(modes)
#define HALF_AND_FLOAT(modes) FLOATS(modes), FLOATS(modes), FLOATS(modes)
#define EXTREMES USUAL(":NRFC"), FLOATS(":NRFC"), FLOATS(":NR"), FLOATS(":NR"), FLOATS(":NRFC")
#define WHOLE_EXTREMES USUAL(":NR") " " LONGS(":NR"), HALF_AND_FLOAT(":NR")
#define BY_OFFSETS PLAIN("") " " LONGS("") " " BYTES("!")
/* Here the letters are: nothing, a square, to NHWC and to NCHW. */
#define IMAGES "f16:NRFC " SHORTS(":NRFC") " f32:NFC s32:NFC u32:NFC " BYTES(":NFC")
#define LISTED USUAL("") " " BYTES("")

enum {
  IN_EVERY_C_API = OWN_TRAIT | ANY_WIDTH,
  ANY_SIDE = ASCREF_VECTOR_SCALAR_FIRST | ASCREF_VECTOR_SCALAR_IN_SRC1,
  FROM_MASK = ASCREF_VECTOR_FROM_COMPARE_MASK,
  HALVES = ASCREF_VECTOR_HIGH_HALF | ASCREF_VECTOR_SRC_HIGH_HALF
};

/* clang-format off */
#define LINE(name, meaning, traits, flags, ...) [ASCREF_VECTOR_##name] = {meaning, traits, flags, {__VA_ARGS__}}
static const struct {
  meaning* run;
  int traits, flags;
  type_lists types;
} lines[ASCREF_VECTOR_OPCODE_LIMIT] = {
  LINE(COMPARE,          compare,           0,              0,        REALS(SIX) " f64" SIX, COMPARED, FLOATS(SIX), COMPARED, COMPARED),
  LINE(COMPARE_SCALAR,   compare,           0,              ANY_SIDE, REALS(SIX) " f64:F", COMPARED, FLOATS(SIX), COMPARED, COMPARED),
  LINE(COMPARE_TO_MASK,  compare_to_mask,   0,              0,        HALF_AND_FLOAT(SIX), "", FLOATS(SIX)),
  LINE(SET_COMPARE_MASK, move_compare_mask, ANY_WIDTH,      0,        EVERY, EVERY, EVERY, "", EVERY),
  LINE(GET_COMPARE_MASK, move_compare_mask, ANY_WIDTH,      0,        EVERY, EVERY, EVERY, "", EVERY),
  LINE(SELECT,           select_between,    0,              FROM_MASK, SELECTED(":NF"), FLOATS(":NF")),
  LINE(SELECT_SCALAR,    select_between,    0,              FROM_MASK | ANY_SIDE, SELECTED(":R")),
  LINE(PAIR_SUM,         reduce_parts,      0,              0,        HALF_AND_FLOAT(""), "", FLOATS("")),
  LINE(BLOCK_SUM,        reduce_parts,      0,              0,        HALF_AND_FLOAT(""), FLOATS(""), FLOATS("")),
  LINE(BLOCK_MAX,        reduce_parts,      0,              0,        HALF_AND_FLOAT(""), FLOATS(""), FLOATS("")),
  LINE(BLOCK_MIN,        reduce_parts,      0,              0,        HALF_AND_FLOAT(""), FLOATS(""), FLOATS("")),
  LINE(REPEAT_SUM,       reduce_parts,      0,              0,        "f16 f32 s32 u32 s16>s32 u16>u32", HALF_AND_FLOAT(""), FLOATS("")),
  LINE(REPEAT_MAX,       reduce_parts,      0,              0,        EXTREMES),
  LINE(REPEAT_MIN,       reduce_parts,      0,              0,        EXTREMES),
  LINE(REDUCE_SUM,       reduce_whole,      0,              0,        "f16 f32 s32 u32 s64 u64", HALF_AND_FLOAT("")),
  LINE(REDUCE_MAX,       reduce_whole,      0,              0,        WHOLE_EXTREMES),
  LINE(REDUCE_MIN,       reduce_whole,      0,              0,        WHOLE_EXTREMES),
  LINE(GET_SUM,          read_result,       0,              0,        FLOATS(""), FLOATS(""), "", "", FLOATS("")),
  LINE(GET_EXTREME,      read_result,       0,              0,        "", FLOATS(":R"), FLOATS(""), "", FLOATS(":R")),
  LINE(GET_KEPT,         read_result,       ANY_WIDTH,      0,        "", "s64", "s64", "", "s64"),
  LINE(GATHER,           gather,            ANY_WIDTH,      0,        BY_OFFSETS, PLAIN(""), USUAL(""), PLAIN(""), PLAIN("")),
  LINE(SCATTER,          scatter,           ANY_WIDTH,      0,        BY_OFFSETS, "", "u16 u32 f16 f32", ""),
  LINE(GATHER_BLOCKS,    gather_blocks,     ANY_WIDTH,      0,        REALS(""), "u16 u32", "", "", "u16 u32"),
  LINE(GATHER_MASK,      gather_mask,       ANY_WIDTH,      0,        PLAIN(EIGHT) " " BYTES(EIGHT), PLAIN(EIGHT), USUAL(SEVEN), PLAIN(EIGHT), "u16" EIGHT " u32" EIGHT),
  LINE(SQUEEZE,          gather_mask,       ANY_WIDTH,      0,        NULL, NULL, NULL, NULL, "u16" SEVEN " u32" SEVEN),
  LINE(BROADCAST_BLOCKS, broadcast,         ANY_WIDTH,      0,        REALS(""), PLAIN(""), USUAL(""), "u16 u32 f16 f32", "u16 u32"),
  LINE(PAD_BLOCKS,       pad_blocks,        0,              ASCREF_VECTOR_HIGH_HALF, "", "", USUAL(":NRF"), ""),
  LINE(INTERLEAVE,       interleave,        COUNT_ONLY,     0,        REALS(""), "", "", ""),
  LINE(DEINTERLEAVE,     interleave,        COUNT_ONLY,     0,        REALS(""), "", "", ""),
  LINE(DEINTERLEAVE_ONE, interleave,        COUNT_ONLY,     0,        REALS(""), "", "", ""),
  LINE(TRANSPOSE,        transpose,         IN_EVERY_C_API, 0,        "s16 u16 f16", "s16 u16 f16", "s16 u16 f16", "s16 u16 f16", "s16 u16"),
  LINE(TRANSPOSE_IMAGES, transpose_images,  COUNT_ONLY,     0,        IMAGES " bf16:NFC c32:NFC s4:NFC " TINY(":NFC"), IMAGES, IMAGES, IMAGES),
  LINE(TRANSPOSE_BLOCKS, transpose_blocks,  IN_EVERY_C_API, HALVES,   LISTED " bf16", LISTED, LISTED, LISTED, LISTED),
  LINE(INTERPOLATE,      interpolate,       0,              0,        "f16:NR", "f16:NR", "f16:NR", ""),
};
/* clang-format on */

static bool has_line(model* m, ascref_vector_opcode opcode, int64_t type, vector_args a) {
  const ascref_chip chip = m->chip;
  if (opcode == ASCREF_VECTOR_TRANSPOSE_IMAGES && a.mode != ASCREF_TRANSPOSE_NONE)
    a.mode = a.mode >= ASCREF_TRANSPOSE_SQUARE ? a.mode - ASCREF_TRANSPOSE_SQUARE + 1 : -1;
  if (lines[opcode].traits == IN_EVERY_C_API && m->dialect == ASCREF_DIALECT_C && on_950(m))
    m->chip = ASCREF_CHIP_A2; /* the two have the same call */
  const bool passes =
      takes(m, lines[opcode].types, lines[opcode].traits, lines[opcode].flags, type, &a);
  m->chip = chip;
  return passes;
}

void run_crosslane(model* m, ascref_vector_opcode opcode, int64_t type, const vector_args* a) {
  if (!has_line(m, opcode, type, *a) ||
      !need(!(a->flags & ANY_SIDE) || on_950(m), UNSUPPORTED_ON_CHIP))
    return;
  const int64_t size = up_to(bits_in(type), 8) / 8;
  lines[opcode].run(m, &(crosslane){opcode, type, size, 256 / size, a});
}

void run_reduce(model* m, const step* s) {
  const addresses_args* a = &s->addresses;
  if (s->op != OP_SET_ADDRESSES) {
    run_crosslane(m, s->op % FAMILY_SIZE, s->type, &s->vector);
  } else if (need(within(a->number, 0, 7), BAD_ARGUMENT)) {
    m->reduce.has_addresses[a->number] = true;
    memcpy(m->reduce.addresses[a->number], a->blocks, sizeof a->blocks);
  }
}

void check_trailing_overlap(model* m, const selection* lanes, use* dst, int64_t size,
                            int64_t stride, const walk* src) {
  may_overlap(m, dst, src->use);
  if (!dst->safe || !src->use->safe || !shares_bytes(m, dst, src->use)) return;
  uint8_t* written = calloc(m->ub_bytes + 256, 1);
  for (int64_t r = 0; r < lanes->repeats; ++r) {
    EACH_LANE(lanes, r, j) {
      const int64_t at = src->use->address + byte_of(src, r, j);
      need(memchr(written + at, 1, src->bits / 8) == NULL, OPERAND_OVERLAP);
    }
    memset(written + smaller(dst->address + r * stride, m->ub_bytes), 1, size);
  }
  free(written);
}

selection select_blocks(model* m, const vector_args* a, int64_t most_block_stride, walk* dst) {
  const int64_t repeats = repeats_of(m, a->repeat, 255);
  const int64_t block_stride = count_of(m, a->dst.block_stride, most_block_stride);
  *dst = (walk){256, 1, 32 * (block_stride != 0 ? block_stride : 1),
                32 * count_of(m, a->dst.repeat_stride, 65535)};
  return first_elements(8, 8 * repeats);
}

uint8_t* check_reserved_ub(model* m) {
  const int64_t at = (m->chip == ASCREF_CHIP_A2 ? 184 : 248) * (int64_t)1024;
  if (emulates_masks(m) || m->ub_bytes != at + 8192) return NULL;
  for (const buffer* b = m->buffers; b != m->buffers + m->buffer_count; ++b) {
    const bool holds_it =
        !b->gone && !b->released && within(at, b->offset, b->offset + b->size - 1);
    if (!need(!holds_it, TOLERATED_LIMIT)) return model_bytes(m, at, 0);
  }
  return NULL;
}
