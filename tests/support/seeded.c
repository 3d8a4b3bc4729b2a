#include "seeded.h"

#include <dirent.h>
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __x86_64__
#include <xmmintrin.h>
static void flush_denormals(void) { _mm_setcsr(_mm_getcsr() | 0x8040); }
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
  fesetround(FE_UPWARD);
  flush_denormals();
  const ascref_status status = drive(on, s, out);
  if (fegetround() != FE_UPWARD) abort(); /* the caller's mode must survive the call */
  fesetenv(FE_DFL_ENV);
  return status;
}

void run_seeded(fuzz_target target, int count) {
  const char* chosen = getenv("ASCREF_TEST_SEED");
  uint64_t state = chosen != NULL ? strtoull(chosen, NULL, 0) : 1;
  fprintf(stderr, "ASCREF_TEST_SEED=%llu\n", (unsigned long long)state);
  for (int i = 0; i < count; ++i) {
    uint8_t bytes[32];
    for (size_t j = 0; j < sizeof bytes; ++j) {
      state = state * 2862933555777941757U + 3037000493U;
      bytes[j] = (uint8_t)(state >> 56);
    }
    target(bytes, sizeof bytes);
  }
}

int run_corpus(fuzz_target target, const char* folder) {
  DIR* entries = opendir(folder);
  if (entries == NULL) return 0;
  int count = 0;
  for (const struct dirent* entry = NULL; (entry = readdir(entries)) != NULL;) {
    if (entry->d_name[0] == '.') continue;
    char path[4096];
    uint8_t bytes[4096];
    snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
    FILE* file = fopen(path, "rb");
    if (file == NULL) abort();
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    target(bytes, size);
    ++count;
  }
  closedir(entries);
  return count;
}
