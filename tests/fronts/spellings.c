/* The fuzz target `fronts`, without a fuzzing engine. */
#include "seeded.h"
#include "suite.h"
#include "targets.h"

TEST(each_vendor_call_hands_the_library_what_it_was_given) {
  assert_int_not_equal(run_corpus(fuzz_fronts, "fronts.hex"), 0);
  run_seeded(fuzz_fronts, 300);
}
