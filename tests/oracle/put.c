/* Test data: the plain stores of a PUT step. */
#include "parts.h"

static uint64_t next_random(uint64_t* state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return *state >> 32 | *state << 32;
}

static uint64_t draw(int64_t type, int64_t kind, uint64_t* state) {
  const uint64_t r = next_random(state);
  if (kind == ANY_BITS) return r;
  const int width = (int)(8 * size_of(type));
  const uint64_t sign = (uint64_t)1 << (width - 1);
  const uint64_t one = type == ASCREF_F32 ? 0x3F800000 : type == ASCREF_F16 ? 0x3C00 : 0x3F80;
  const uint64_t infinity = type == ASCREF_F32 ? 0x7F800000 : type == ASCREF_F16 ? 0x7C00 : 0x7F80;
  const uint64_t awkward[] = {0,
                              0,
                              1,
                              2,
                              one,
                              one + 1,
                              one + one / 128,
                              infinity - 1,
                              infinity,
                              infinity + 1,
                              sign - 1,
                              0x7FAD7FAD & (2 * sign - 1)};
  const uint64_t magnitude = kind == FEW       ? one * (r / 2 % 2) + r / 4 % 2
                             : kind == AWKWARD ? awkward[r / 2 % 12]
                                               : (one - one / 8 + r / 2 % (one / 4));
  return (r % 2 ? sign : 0) | magnitude;
}

void run_put(model* m, const step* s) {
  const put_args* a = &s->put;
  const int64_t count = a->count;
  const int64_t size = size_of(s->type);
  const int64_t stride = a->stride != 0 ? a->stride : size;
  const layout l = {s->type, stride, stride > 8 ? stride / 2 : 0};
  uint8_t* to = model_bytes(m, a->dst, count * stride);
  uint64_t state = (uint64_t)a->seed;
  for (int64_t i = 0; to != NULL && i < count; ++i) {
    for (int64_t byte = 0; stride > size && byte < stride; byte += 8)
      put_bits(to + i * stride + byte, 8, a->flavour == CONSTANT ? 0 : next_random(&state));
    const uint64_t bits = a->flavour == CONSTANT    ? (uint64_t)a->seed
                          : a->flavour == MULTIPLES ? (uint64_t)(i * a->seed)
                                                    : draw(s->type, a->flavour, &state);
    put_bits(to + i * stride + l.offset, size, bits);
  }
  if (to != NULL && a->sorted_run > 0) sort_in_runs(l, to, count, a->sorted_run);
}
