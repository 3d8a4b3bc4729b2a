/* The differential tests for an emulated CPU, where cmocka may be missing. The argument is the
 * instruction set that the library must choose there. */
#include <stdio.h>
#include <string.h>

#include "seeded.h"
#include "targets.h"

int main(int argc, char** argv) {
  ascref_core_info info = {.struct_size = sizeof info};
  ascref_core_get_info(ascref_current_core(), &info);
  printf("instruction set: %s\n", info.isa);
  if (argc != 2 || strcmp(info.isa, argv[1]) != 0) return 1;
  run_seeded(fuzz_results, 600);
  run_seeded(fuzz_constraints, 1000);
  run_seeded(fuzz_sequences, 50);
  rig_driver = drive_in_hostile_float_mode;
  run_seeded(fuzz_results, 600);
  return 0;
}
