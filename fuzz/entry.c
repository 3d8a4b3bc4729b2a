/* The entry point that a fuzzing engine calls. The build names the target. */
#include "targets.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  FUZZ_TARGET(data, size);
  return 0;
}
