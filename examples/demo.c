/* Launches the top-k kernel and checks its result; then makes a typical mistake. */
#include <stdio.h>

#include "host.h"

enum { ROWS = 64, COLUMNS = 2048, K = 8, BLOCKS = 4 };

static float scores[ROWS * COLUMNS];
static uint32_t positions[ROWS * COLUMNS];
static record top[ROWS * K];

static void run_block(ascref_core* block, void* user) {
  (void)block, (void)user;
  topk_kernel(top, scores, positions, ROWS, COLUMNS, K);
}

/* On a device this passes a hundred runs, and then sorts half of an old row. */
static void forget_to_wait(void) {
  uint64_t used = 0;
  __ubuf__ uint32_t* indices = take_ub(&used, 128);
  __ubuf__ float* keys = take_ub(&used, 128);
  __ubuf__ float* sorted = take_ub(&used, 256);
  asc_init();
  asc_copy_gm2ub_sync(indices, positions, 128);
  asc_copy_gm2ub(keys, scores, 128);
  asc_bitsort(sorted, keys, indices, 1);
}

/* With a handler, an error no longer aborts. */
static void show(const ascref_diagnostic* diagnostic, void* rule) {
  char text[2048];
  ascref_diagnostic_format(diagnostic, ASCREF_FORMAT_TEXT, text, sizeof text);
  fputs(text, stdout);
  *(ascref_rule*)rule = diagnostic->rule;
}

int main(void) {
  ascref_core* core = ascref_current_core();
  make_input(scores, positions, (int64_t)ROWS * COLUMNS);
  if (ascref_launch(core, ASCREF_HERE, BLOCKS, run_block, NULL) != ASCREF_OK) return 1;
  for (int64_t row = 0; row < ROWS; ++row) {
    if (is_top(top + row * K, K, scores + row * COLUMNS, COLUMNS)) continue;
    printf("row %d is wrong\n", (int)row);
    return 1;
  }
  ascref_core_info info = {.struct_size = sizeof info};
  ascref_core_get_info(core, &info);
  printf("Top %d of %d rows of %d scores, on %d blocks of chip %s: verified.\n", K, ROWS, COLUMNS,
         BLOCKS, info.chip_name);
  printf("Row 0 starts with %.4f at index %u, then %.4f at index %u.\n", top[0].score, top[0].index,
         top[1].score, top[1].index);
  printf("Instruction set: %s. Calls checked: %d.\n", info.isa, (int)info.calls);

  printf("\nNow a kernel that sorts without waiting for its copy:\n\n");
  ascref_rule rule = 0;
  ascref_core_set_handler(core, show, &rule);
  forget_to_wait();
  ascref_core_set_handler(core, NULL, NULL);
  return rule == ASCREF_RULE_MISSING_SYNC ? 0 : 1;
}
