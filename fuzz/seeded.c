/* Runs the fuzz targets without a fuzzing engine. */
#include "seeded.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __x86_64__
#include <xmmintrin.h>
/* It unmasks every exception too, so that one would trap. */
static void flush_denormals(void) { _mm_setcsr((_mm_getcsr() | 0x8040) & ~0x1FBFU); }
#elif defined(__aarch64__)
static void flush_denormals(void) {
  uint64_t control = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(control));
  __asm__ volatile("msr fpcr, %0" : : "r"(control | 1U << 24));
}
#else
static void flush_denormals(void) {}
#endif

ascref_status drive_in_hostile_float_mode(subject* on, const step* s, int64_t out[4]) {
  static const int roundings[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  const int rounding = roundings[(s->op + s->type) % 3];
  fesetround(rounding);
  flush_denormals();
  const ascref_status status = drive(on, s, out);
  if (fegetround() != rounding) abort(); /* the caller's mode must survive the call */
  fesetenv(FE_DFL_ENV);
  return status;
}

static uint64_t chosen_seed(void) {
  const char* chosen = getenv("ASCREF_TEST_SEED");
  return chosen != NULL ? strtoull(chosen, NULL, 0) : 1;
}

static void fill(uint8_t bytes[SEEDED_BYTES], uint64_t* state) {
  for (int i = 0; i < SEEDED_BYTES; ++i) {
    *state = *state * 2862933555777941757U + 3037000493U;
    bytes[i] = (uint8_t)(*state >> 56);
  }
}

void run_seeded(fuzz_target target, int count) {
  uint64_t state = chosen_seed();
  fprintf(stderr, "ASCREF_TEST_SEED=%llu\n", (unsigned long long)state);
  for (int i = 0; i < count; ++i) {
    uint8_t bytes[SEEDED_BYTES];
    fill(bytes, &state);
    target(bytes, sizeof bytes);
  }
}

void run_seeded_on(fuzz_target target, step_op op, int count) {
  uint64_t state = chosen_seed() * OP_LIMIT + op;
  for (int i = 0; i < count; ++i) {
    uint8_t bytes[1 + SEEDED_BYTES + 2] = {SEEDED_BYTES, [1 + SEEDED_BYTES] = op >> 8, (uint8_t)op};
    fill(bytes + 1, &state);
    target(bytes, sizeof bytes);
  }
}

int run_corpus(fuzz_target target, const char* path) {
  FILE* file = fopen(path, "r");
  if (file == NULL) return 0;
  int count = 0;
  for (char line[2 * MAX_INPUT + 2]; fgets(line, sizeof line, file) != NULL; ++count) {
    uint8_t bytes[MAX_INPUT];
    const size_t size = strcspn(line, "\n") / 2;
    for (size_t i = 0; i < size; ++i)
      bytes[i] = (uint8_t)strtoul((char[]){line[2 * i], line[2 * i + 1], '\0'}, NULL, 16);
    target(bytes, size);
  }
  fclose(file);
  return count;
}
