// The same tests as C++, which also has names for the cache modes.
#include "c_api_copies.c"  // NOLINT(bugprone-suspicious-include)

TEST(a_cache_mode_may_be_named) {
  count_from_1();
  asc_copy_gm2ub_align(ints(0), global, 2, 4, 0, 0, false, asc_load_l2_cache_mode::NOTALLOC_DROP, 8,
                       4);
  asc_sync();
  asc_copy_ub2gm_align(global, ints(0), 2, 4, asc_store_l2_cache_mode::NOTALLOC_CLEAN, 4, 4);
  asc_sync();
  EXPECT_INTS(global, 1, 3, 3);
}
