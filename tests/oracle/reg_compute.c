/* Operations on registers, one lane at a time. */
#include <math.h>

#include "elementwise.h"
#include "reg.h"

/* The sources are copies, and the results start as what their registers hold. */
typedef struct {
  const reg_op_args* a;
  int64_t type, dst_type, size;
  reg_value x, y, carry, mask, old, *dst, *dst1;
} operation_on;

#define IS(...) is_among(o->a->opcode, (const int[]){__VA_ARGS__, 0})
static bool is_among(int64_t opcode, const int* list) {
  while (*list != 0 && *list != opcode) ++list;
  return *list != 0;
}

static bool has_two_results(const operation_on* o) {
  return IS(ASCREF_VECTOR_MULL, ASCREF_REG_ADD_CARRY, ASCREF_REG_SUB_CARRY, ASCREF_REG_INTERLEAVE,
            ASCREF_REG_DEINTERLEAVE);
}

static int source_count(const operation_on* o) {
  if (IS(ASCREF_VECTOR_FILL, ASCREF_REG_ARANGE, ASCREF_REG_UNSQUEEZE, ASCREF_REG_MASK_FIRST,
         ASCREF_REG_MASK_PATTERN, ASCREF_REG_MASK_OF_UNIT))
    return 0;
  const bool is_shared = o->a->opcode < ASCREF_VECTOR_OPCODE_LIMIT;
  return 1 + (has_two_results(o) ||
              IS(ASCREF_REG_XOR, ASCREF_REG_COMPARE, ASCREF_REG_SELECT, ASCREF_REG_PERMUTE) ||
              (is_shared && line_of((int)o->a->opcode)->inputs == TWO_SOURCES));
}

static bool converts(const operation_on* o) {
  return IS(ASCREF_VECTOR_CAST, ASCREF_VECTOR_TRUNCATE, ASCREF_VECTOR_MUL_SCALAR_CAST,
            ASCREF_VECTOR_EXP_SUB);
}

static int64_t part_count(const operation_on* o) {
  const int64_t from = bits_in(o->type);
  const int64_t to = bits_in(o->dst_type);
  if (converts(o)) return from == to ? 4 : larger(from, to) / smaller(from, to);
  return IS(ASCREF_REG_MASK_FROM_BITS)                                  ? from
         : IS(ASCREF_REG_PACK, ASCREF_REG_UNPACK, ASCREF_REG_HISTOGRAM) ? 2
                                                                        : 1;
}

static uint64_t element(const reg_value* r, int64_t at, int64_t size) {
  return get_bits(r->bytes + at, size);
}
static uint64_t scalar_of(const operation_on* o) {
  return (uint64_t)o->a->scalar << (64 - 8 * o->size) >> (64 - 8 * o->size);
}

static void put_element(reg_value* r, int64_t at, int64_t size, uint64_t bits, bool is_stray) {
  put_bits(r->bytes + at, size, bits);
  memset(r->stray + at, is_stray, size);
}

static void depend(reg_value* r, const reg_value* source) {
  r->latest_load = larger(r->latest_load, source->latest_load);
  r->overtook |= source->overtook;
}

/* Puts back or zeroes each lane that the mask leaves out. */
static void apply_mask(const operation_on* o, reg_value* r, const reg_value* old, int64_t size) {
  for (int64_t at = 0; at < 256; at += size) {
    if (!bit_of(&o->mask, at)) put_element(r, at, size, 0, false);
    if (!bit_of(&o->mask, at) && (o->a->flags & ASCREF_REG_MERGE)) {
      memcpy(r->bytes + at, old->bytes + at, size);
      memcpy(r->stray + at, old->stray + at, size);
      depend(r, old);
    }
    if (o->mask.stray[at]) memset(r->stray + at, true, size);
  }
}

static bool sources_stray(const operation_on* o, int64_t at, int64_t size) {
  return strays(&o->x, at, size) || strays(&o->y, at, size);
}

/* Lane by lane */

static uint64_t lane_result(const model* m, const operation_on* o, int64_t at) {
  const int64_t opcode = o->a->opcode;
  const line* shared =
      line_of(opcode < ASCREF_VECTOR_OPCODE_LIMIT ? (int)opcode : ASCREF_VECTOR_LN);
  lane l = lane_of(m, o->type, element(&o->x, at, o->size), element(&o->y, at, o->size));
  l.dst = element(&o->old, at, o->size);
  if (shared->inputs == SCALAR) l.x = scalar_of(o);
  if (shared->inputs == WITH_SCALAR)
    l.y = shared->traits & SHIFTS ? (uint64_t)smaller(o->a->scalar, 64) : scalar_of(o);
  if (opcode == ASCREF_REG_XOR) return l.x ^ l.y;
  const bool flushes = (shared->traits & FLUSHES) && within(o->type, ASCREF_F32, ASCREF_F16) &&
                       !(o->a->flags & ASCREF_REG_KEEP_SUBNORMALS);
  if (flushes) {
    l.x = flushed(o->type, l.x);
    l.y = flushed(o->type, l.y);
  }
  const uint64_t result = opcode == ASCREF_REG_LOG2 ? lane_bits(l, log2l(lane_value(l.type, l.x)))
                          : opcode == ASCREF_REG_LOG10
                              ? lane_bits(l, log10l(lane_value(l.type, l.x)))
                              : shared->function(l);
  return flushes ? flushed(o->type, result) : result;
}

static void lane_by_lane(const model* m, const operation_on* o) {
  const bool reads_dst =
      IS(ASCREF_VECTOR_AXPY, ASCREF_VECTOR_MUL_ADD_DST, ASCREF_VECTOR_MUL_DST_ADD);
  if (reads_dst) depend(o->dst, &o->old);
  for (int64_t at = 0; at < 256; at += o->size)
    put_element(o->dst, at, o->size, lane_result(m, o, at),
                sources_stray(o, at, o->size) || (reads_dst && strays(&o->old, at, o->size)));
  apply_mask(o, o->dst, &o->old, o->size);
}

static void long_product(const operation_on* o, const reg_value* old1) {
  for (int64_t at = 0; at < 256; at += 4) {
    const uint64_t product = (uint64_t)(int64_t)lane_value(o->type, element(&o->x, at, 4)) *
                             (uint64_t)(int64_t)lane_value(o->type, element(&o->y, at, 4));
    put_element(o->dst, at, 4, product, sources_stray(o, at, 4));
    put_element(o->dst1, at, 4, product >> 32, sources_stray(o, at, 4));
  }
  apply_mask(o, o->dst, &o->old, 4);
  apply_mask(o, o->dst1, old1, 4);
}

/* A result that is a mask has the first bit of each lane. */
static void put_flag(const operation_on* o, reg_value* r, int64_t at, bool value, bool is_stray) {
  for (int64_t i = 0; i < o->size; ++i) put_bit(r, at + i, i == 0 && value && bit_of(&o->mask, at));
  r->stray[at] = (is_stray && bit_of(&o->mask, at)) || o->mask.stray[at];
}

static void with_carry(const operation_on* o) {
  depend(o->dst, &o->carry);
  depend(o->dst1, &o->carry);
  for (int64_t at = 0; at < 256; at += 4) {
    const int64_t x = (int64_t)element(&o->x, at, 4);
    const int64_t y = (int64_t)element(&o->y, at, 4);
    const bool adds = IS(ASCREF_REG_ADD_CARRY);
    const int64_t exact = adds ? x + y + (is_register(o->a->carry) && bit_of(&o->carry, at))
                               : x - y - !bit_of(&o->carry, at);
    const bool is_stray = sources_stray(o, at, 4) || o->carry.stray[at];
    put_element(o->dst, at, 4, (uint64_t)exact, is_stray);
    put_flag(o, o->dst1, at, adds ? exact > UINT32_MAX : exact >= 0, is_stray);
  }
  apply_mask(o, o->dst, &o->old, 4);
}

static void compare(const operation_on* o) {
  for (int64_t at = 0; at < 256; at += o->size) {
    const long double x = lane_value(o->type, element(&o->x, at, o->size));
    const long double y =
        lane_value(o->type, IS(ASCREF_REG_COMPARE) ? element(&o->y, at, o->size) : scalar_of(o));
    const bool holds[] = {(x < y), (x > y), x == y, x <= y, x >= y, x != y};
    put_flag(o, o->dst, at, holds[o->a->mode], sources_stray(o, at, o->size));
  }
}

static void choose(const operation_on* o) {
  for (int64_t i = 0; i < 256; ++i) {
    const int64_t at = i / o->size * o->size;
    const reg_value* from = bit_of(&o->mask, at) ? &o->x : &o->y;
    put_element(o->dst, i, 1, from->bytes[i], from->stray[i] || o->mask.stray[at]);
  }
}

static void count_up(const model* m, const operation_on* o) {
  const int64_t count = 256 / o->size;
  o->dst->latest_load = 0;
  for (int64_t i = 0; i < count; ++i) {
    lane l = lane_of(m, o->type, scalar_of(o), (uint64_t)(o->a->mode == 0 ? i : count - 1 - i));
    l.saturates_integers = false;
    if (is_float(o->type)) l.y = lane_bits(l, (long double)l.y);
    put_element(o->dst, i * o->size, o->size, sum(l), false);
  }
}

/* Conversions */

static uint64_t converted_element(const model* m, const operation_on* o, uint64_t x, uint64_t y) {
  if (o->type == ASCREF_FP8_E8M0) return x == 255 ? 0x7FFF : x << 7;
  if (o->dst_type == ASCREF_FP8_E8M0) return isinf(lane_value(ASCREF_BF16, x)) ? 254 : x >> 7 & 255;
  lane l = lane_of(m, o->type, x, IS(ASCREF_VECTOR_MUL_SCALAR_CAST) ? scalar_of(o) : y);
  l.dst_type = o->dst_type;
  l.rounding = o->a->mode;
  if (IS(ASCREF_VECTOR_CAST) && !control_bit(m, ASCREF_CONTROL_GLOBAL_SATURATION))
    l.saturates_floats = l.saturates_casts = (o->a->flags & ASCREF_REG_SATURATE) != 0;
  if (within(o->type, ASCREF_I8, ASCREF_U64) && bits_in(o->dst_type) > bits_in(o->type))
    l.saturates_casts = true;
  return line_of((int)o->a->opcode)->function(l);
}

static void convert(const model* m, const operation_on* o) {
  const int64_t from = bits_in(o->type);
  const int64_t to = bits_in(o->dst_type);
  const int64_t pair = smaller(from, to) == 4 ? 2 : 1;
  const int64_t read = from * pair / 8;
  const int64_t written = to * pair / 8;
  memset(o->dst->bytes, 0, 256);
  for (int64_t at = 0; at < 256; at += larger(read, written)) {
    const int64_t source = at + (read < written ? o->a->part * read : 0);
    const bool is_selected = bit_of(&o->mask, source);
    uint64_t bits = 0;
    for (int64_t i = 0; i < pair && is_selected; ++i) {
      const uint64_t x = element(&o->x, source, read) >> i * from & UINT64_MAX >> (64 - from);
      bits |= (converted_element(m, o, x, element(&o->y, source, read)) & UINT64_MAX >> (64 - to))
              << i * to;
    }
    put_element(o->dst, at + (written < read ? o->a->part * written : 0), written, bits,
                (is_selected && sources_stray(o, source, read)) || o->mask.stray[source]);
  }
  if (o->a->flags & ASCREF_REG_MERGE) apply_mask(o, o->dst, &o->old, bytes_in(o->dst_type));
}

/* Masks */

/* 0, 1, or UNKNOWN for a stray bit. */
enum { UNKNOWN = 2 };
static int truth(const reg_value* r, int i) { return r->stray[i] ? UNKNOWN : bit_of(r, i); }
static int negated(int a) { return a == UNKNOWN ? UNKNOWN : !a; }
static int both(int a, int b) { return a == 0 || b == 0 ? 0 : (int)larger(a, b); }
static int either(int a, int b) { return negated(both(negated(a), negated(b))); }

static int logic(const operation_on* o, int x, int y, int mask) {
  if (IS(ASCREF_REG_SELECT)) return either(both(x, mask), both(y, negated(mask)));
  return both(mask, IS(ASCREF_VECTOR_AND)   ? both(x, y)
                    : IS(ASCREF_VECTOR_OR)  ? either(x, y)
                    : IS(ASCREF_REG_XOR)    ? either(both(x, negated(y)), both(negated(x), y))
                    : IS(ASCREF_VECTOR_NOT) ? negated(x)
                                            : x);
}

static void mask_logic(const operation_on* o) {
  for (int i = 0; i < 256; ++i) {
    put_bit(o->dst, i, logic(o, bit_of(&o->x, i), bit_of(&o->y, i), bit_of(&o->mask, i)));
    o->dst->stray[i] = logic(o, truth(&o->x, i), truth(&o->y, i), truth(&o->mask, i)) == UNKNOWN;
  }
}

static bool is_in_pattern(int64_t pattern, int64_t i, int64_t count) {
  const int64_t firsts[16] = {count, 1, 2, 3, 4, 8, 16, 32, 64, 128, 0, 0, count / 2, count / 4};
  return pattern == 10 ? i % 3 == 0 : pattern == 11 ? i % 4 == 0 : i < firsts[pattern];
}

static void make_mask(model* m, const operation_on* o) {
  const int64_t count = 256 / o->size;
  o->dst->latest_load = o->x.latest_load;
  o->dst->overtook = o->x.overtook;
  for (int64_t at = 0; at < 256; ++at) {
    const int64_t i = at / o->size;
    const int64_t source = o->a->part * count + i;
    const bool is_first = at % o->size == 0;
    put_bit(o->dst, at,
            IS(ASCREF_REG_MASK_FIRST)     ? is_first && (uint64_t)i < (uint64_t)o->a->scalar
            : IS(ASCREF_REG_MASK_PATTERN) ? is_first && is_in_pattern(o->a->mode, i, count)
            : IS(ASCREF_REG_MASK_OF_UNIT) ? !(m->vector.lanes_off[i / 64] >> i % 64 & 1)
                                          : bit_of(&o->x, source));
    o->dst->stray[at] = o->x.stray[source / 8];
  }
  m->reg.is_ragged |= !IS(ASCREF_REG_MASK_FROM_BITS) && !bit_of(o->dst, 256 - o->size);
}

/* Across lanes */

/* Byte or bit `from` of the two sources, or a 0 for -1, goes to `to` of the two results. */
static void move_one(const operation_on* o, int64_t to, int64_t from) {
  reg_value* dst = to < 256 ? o->dst : o->dst1;
  const reg_value* src = from < 256 ? &o->x : &o->y;
  dst->stray[to % 256] = from >= 0 && src->stray[from % 256];
  if (o->type == ASCREF_BOOL) {
    put_bit(dst, to % 256, from >= 0 && bit_of(src, from % 256));
  } else {
    dst->bytes[to % 256] = from >= 0 ? src->bytes[from % 256] : 0;
  }
}

static void rearrange(const operation_on* o) {
  const int64_t size =
      o->type == ASCREF_BOOL ? (IS(ASCREF_REG_PACK) ? 2 : 1 << o->a->mode) : o->size;
  const int64_t half = 128 * o->a->part;
  o->dst->latest_load = larger(o->x.latest_load, o->y.latest_load);
  o->dst1->latest_load = o->dst->latest_load;
  o->dst->overtook = o->dst1->overtook = o->x.overtook || o->y.overtook;
  for (int64_t at = 0; at < (has_two_results(o) ? 512 : 256); ++at) {
    const int64_t apart = at / size % 2 * 256 + at / size / 2 * size + at % size;
    if (IS(ASCREF_REG_INTERLEAVE)) move_one(o, at, apart);
    if (IS(ASCREF_REG_DEINTERLEAVE)) move_one(o, apart, at);
    if (IS(ASCREF_REG_PACK))
      move_one(o, at,
               within(at - half, 0, 127) ? (at - half) / (size / 2) * size + at % (size / 2) : -1);
    if (!IS(ASCREF_REG_UNPACK)) continue;
    move_one(o, at, apart < 256 ? half + apart : -1);
    if (apart >= 256 && (o->type == ASCREF_I8 || o->type == ASCREF_I16 || o->type == ASCREF_I32))
      put_element(o->dst, at, 1, o->dst->bytes[at - 1] >= 128 ? 255 : 0, o->dst->stray[at - 1]);
  }
}

static void permute(const operation_on* o) {
  for (int64_t at = 0; at < 256; at += o->size) {
    const int64_t from = IS(ASCREF_REG_PERMUTE)
                             ? (int64_t)(element(&o->y, at, o->size) % (256 / o->size)) * o->size
                             : 0;
    put_element(o->dst, at, o->size, element(&o->x, from, o->size),
                strays(&o->x, from, o->size) || strays(&o->y, at, o->size));
  }
  apply_mask(o, o->dst, &o->old, o->size);
}

static void unsqueeze(const operation_on* o) {
  bool is_stray = false;
  for (int64_t at = 0, count = 0; at < 256; at += o->size) {
    put_element(o->dst, at, o->size, (uint64_t)count, is_stray);
    count += bit_of(&o->mask, at);
    is_stray |= o->mask.stray[at];
  }
}

static bool uses_strays(const operation_on* o, int64_t first, int64_t bytes) {
  bool found = false;
  for (int64_t at = first; at < first + bytes; at += o->size)
    found |= o->mask.stray[at] || (bit_of(&o->mask, at) && strays(&o->x, at, o->size));
  return found;
}

static void squeeze(model* m, const operation_on* o) {
  int64_t end = 0;
  memset(o->dst->bytes, 0, 256);
  for (int64_t at = 0; at < 256; at += o->size) {
    if (!bit_of(&o->mask, at)) continue;
    put_element(o->dst, end, o->size, element(&o->x, at, o->size), false);
    end += o->size;
  }
  if (o->a->mode == 0) return;
  m->reg.counted += m->reg.squeezed = end;
  m->reg.has_squeezed = true;
}

static uint64_t tree_sum(const model* m, const operation_on* o, int64_t at, int64_t bytes) {
  uint64_t sums[128] = {0};
  const uint64_t kept = UINT64_MAX >> (64 - bits_in(o->dst_type));
  for (int64_t i = 0; i < bytes / o->size; ++i) {
    const uint64_t bits =
        bit_of(&o->mask, at + i * o->size) ? element(&o->x, at + i * o->size, o->size) : 0;
    sums[i] = o->type == ASCREF_I16 ? (uint32_t)(int16_t)bits : bits;
  }
  for (int64_t count = bytes / o->size / 2; count >= 1; count /= 2) {
    for (int64_t i = 0; i < count; ++i)
      sums[i] = sum(lane_of(m, o->dst_type, sums[2 * i], sums[2 * i + 1])) & kept;
  }
  return sums[0];
}

static void put_extreme(const model* m, const operation_on* o, int64_t to, int64_t first,
                        int64_t bytes) {
  const long double sign = o->a->mode == 1 ? 1 : -1;
  lane limit = lane_of(m, o->type, 0, 0);
  limit.saturates_floats = false;
  uint64_t best = 0;
  int64_t index = 0;
  for (int64_t at = first; at < first + bytes; at += o->size) {
    const uint64_t bits = bit_of(&o->mask, at) ? element(&o->x, at, o->size)
                                               : lane_bits(limit, -sign * INFINITY) &
                                                     UINT64_MAX >> (64 - 8 * o->size);
    const long double x = sign * lane_value(o->type, bits);
    const long double y = sign * lane_value(o->type, best);
    if (at != first && (isnan(y) || !(isnan(x) || x > y || (x == y && signbit(y) && !signbit(x)))))
      continue;
    best = bits;
    index = at / o->size;
  }
  put_bits(o->dst->bytes + to, o->size, best);
  if (bytes == 256 && o->size != 8) put_bits(o->dst->bytes + o->size, o->size, (uint64_t)index);
}

static void reduce(const model* m, const operation_on* o) {
  const int64_t bytes = IS(ASCREF_REG_REDUCE)          ? 256
                        : IS(ASCREF_REG_REDUCE_BLOCKS) ? 32
                                                       : 2 * o->size;
  const int64_t size = bytes_in(o->dst_type);
  memset(o->dst->bytes, 0, 256);
  for (int64_t i = 0; i < 256 / bytes; ++i) {
    put_element(o->dst, i * size, size, o->a->mode == 0 ? tree_sum(m, o, i * bytes, bytes) : 0,
                bytes != 256 && uses_strays(o, i * bytes, bytes));
    if (o->a->mode != 0) put_extreme(m, o, i * size, i * bytes, bytes);
  }
}

static void histogram(const operation_on* o) {
  depend(o->dst, &o->old);
  for (int64_t bin = 0; bin < 128; ++bin) {
    const int64_t value = 128 * o->a->part + bin;
    uint64_t count = element(&o->old, 2 * bin, 2);
    for (int at = 0; at < 256; ++at)
      count += bit_of(&o->mask, at) && within(o->x.bytes[at], o->a->mode == 1 ? 0 : value, value);
    put_element(o->dst, 2 * bin, 2, count, strays(&o->old, 2 * bin, 2));
  }
}

static void run_operation(model* m, const operation_on* o, const reg_value* old1) {
  if (IS(ASCREF_REG_INTERLEAVE, ASCREF_REG_DEINTERLEAVE, ASCREF_REG_PACK, ASCREF_REG_UNPACK))
    rearrange(o);
  else if (o->type == ASCREF_BOOL)
    mask_logic(o);
  else if (converts(o))
    convert(m, o);
  else if (o->a->opcode >= ASCREF_REG_MASK_FIRST)
    make_mask(m, o);
  else if (IS(ASCREF_REG_HISTOGRAM))
    histogram(o);
  else if (o->a->opcode >= ASCREF_REG_REDUCE)
    reduce(m, o);
  else if (IS(ASCREF_REG_UNSQUEEZE))
    unsqueeze(o);
  else if (IS(ASCREF_REG_SQUEEZE))
    squeeze(m, o);
  else if (IS(ASCREF_REG_PERMUTE, ASCREF_REG_BROADCAST))
    permute(o);
  else if (IS(ASCREF_REG_ARANGE))
    count_up(m, o);
  else if (IS(ASCREF_REG_SELECT))
    choose(o);
  else if (IS(ASCREF_REG_COMPARE, ASCREF_REG_COMPARE_SCALAR))
    compare(o);
  else if (IS(ASCREF_REG_ADD_CARRY, ASCREF_REG_SUB_CARRY))
    with_carry(o);
  else if (IS(ASCREF_VECTOR_MULL))
    long_product(o, old1);
  else
    lane_by_lane(m, o);
}

static bool check_operation(model* m, operation_on* o) {
  const reg_op_args* a = o->a;
  if (!need(within(a->flags, 0, 7), BAD_ARGUMENT)) return false;
  return need(registers_take(o->type, a, &o->dst_type) && within(a->part, 0, part_count(o) - 1),
              BAD_ARGUMENT) &&
         need(is_register(a->dst) && (is_register(a->dst1) || !has_two_results(o)) &&
                  (is_register(a->src0) || source_count(o) < 1) &&
                  (is_register(a->src1) || source_count(o) < 2),
              NULL_OPERAND) &&
         need(!has_two_results(o) || a->dst != a->dst1, BAD_ARGUMENT) &&
         need(!IS(ASCREF_VECTOR_SHIFT_LEFT_SCALAR, ASCREF_VECTOR_SHIFT_RIGHT_SCALAR) ||
                  within(a->scalar, 0, INT16_MAX),
              BAD_ARGUMENT) &&
         need(o->dst_type != ASCREF_HIFLOAT8 || !converts(o) || a->mode != ASCREF_ROUND_HYBRID,
              UNSUPPORTED);
}

void compute_on_registers(model* m, int64_t type, const reg_op_args* a) {
  operation_on* o = &(operation_on){a, type, .size = bytes_in(type)};
  if (!check_operation(m, o)) return;
  o->x = value_in(m, source_count(o) >= 1 ? a->src0 : NO_REGISTER);
  o->y = value_in(m, source_count(o) >= 2 ? a->src1 : NO_REGISTER);
  o->carry = value_in(m, a->carry);
  o->mask = value_in(m, a->mask);
  o->old = value_in(m, a->dst);
  const reg_value old1 = value_in(m, a->dst1);
  if (IS(ASCREF_REG_SQUEEZE)) need(a->mode == 0 || !m->reg.has_squeezed, TOLERATED_LIMIT);
  const bool uses = IS(ASCREF_REG_SQUEEZE, ASCREF_REG_REDUCE, ASCREF_REG_HISTOGRAM);
  for (int64_t at = 0; uses && at < 256; at += o->size) {
    use_lanes(m, &o->mask, at, 1);
    if (bit_of(&o->mask, at)) use_lanes(m, &o->x, at, o->size);
  }
  if (refused(m)) return;

  o->dst = &m->reg.values[a->dst];
  o->dst1 = has_two_results(o) ? &m->reg.values[a->dst1] : o->dst;
  memset(o->dst->stray, false, 256);
  memset(o->dst1->stray, false, 256);
  o->dst->latest_load = o->dst1->latest_load =
      larger(o->mask.latest_load, larger(o->x.latest_load, o->y.latest_load));
  o->dst->overtook = o->dst1->overtook = o->mask.overtook || o->x.overtook || o->y.overtook;
  run_operation(m, o, &old1);
}
