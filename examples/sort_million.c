/* Sorts a million scores with the streaming kernel, and checks the result. */
#include <stdio.h>

#include "host.h"

enum { COUNT = 1 << 20 };

static float scores[COUNT];
static uint32_t indices[COUNT];
static record a[COUNT], b[COUNT];

int main(void) {
  make_input(scores, indices, COUNT);
  const record* sorted = stream_sort_kernel(a, b, scores, indices, COUNT, 2048);
  const bool right = is_top(sorted, COUNT, scores, COUNT);
  printf("%d scores: %s\n", COUNT, right ? "sorted" : "WRONG");
  return right ? 0 : 1;
}
