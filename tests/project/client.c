/* A program of a user's, built as C and as C++. Its argument chooses what it does. */
#include <c_api/asc_simd.h>
#include <sanitizer/asan_interface.h>
#include <stdio.h>
#include <string.h>

/* Out of line, so that only a sanitizer can know the sizes. */
__attribute__((noinline)) static void merge(__ubuf__ float* dst, __ubuf__ float* runs,
                                            int64_t second, int64_t length) {
  __ubuf__ float* volatile hidden = runs;
  __ubuf__ float* src[2] = {hidden, hidden + second};
  asc_mrgsort4(dst, src, 1, 32, length, 0, 0, false, 3);
}

static int sort_64(int64_t second, int64_t length) {
  __ubuf__ float scores[64];
  __ubuf__ uint32_t indices[64];
  __ubuf__ float runs[128];
  __ubuf__ float sorted[160];
  for (uint32_t i = 0; i < 64; ++i) {
    scores[i] = (float)(i * 5 % 64);
    indices[i] = i;
  }
  asc_bitsort(runs, scores, indices, 2);
  merge(sorted, runs, second, length);
  for (size_t i = 0; i < 64; ++i) {
    if (sorted[2 * i] != (float)(63 - i)) return 1;
  }
  return puts("sorted") < 0;
}

/* As an allocator of the user's own marks what it has not handed out. */
static int merge_poisoned_runs(void) {
  __ubuf__ float sorted[160];
  __ubuf__ float runs[128] = {0};
  ASAN_POISON_MEMORY_REGION(runs + 32, 32);
  merge(sorted, runs, 64, 32);
  return 0;
}

int main(int argc, char** argv) {
  const char* choice = argc > 1 ? argv[1] : "";
  if (strcmp(choice, "overrun") == 0) return sort_64(64, 33);
  if (strcmp(choice, "misalign") == 0) return sort_64(65, 1);
  if (strcmp(choice, "poison") == 0) return merge_poisoned_runs();
  if (strcmp(choice, "leave-locked") == 0) asc_lock(PIPE_V, 4);
  if (strcmp(choice, "bad-pipe") == 0) asc_sync_pipe(PIPE_S);
  return sort_64(64, 32);
}
