// The copies that operators make on pointers.
#include <algorithm>

#include "../fronts/kernel.h"

TEST(copies_on_pointers_are_bounded_by_their_buffers) {
  auto* global = static_cast<int32_t*>(GmAlloc(32 * sizeof(int32_t)));
  std::fill_n(global, 16, 9);
  TPipe pipe;
  TBuf<> buffer;
  pipe.InitBuffer(buffer, 32);
  auto* staged = reinterpret_cast<int32_t*>(buffer.Get<int64_t>().GetPhyAddr());
  const DataCopyPadExtParams<int32_t> no_padding;
  DataCopyPadGm2UBImpl(staged, global, DataCopyExtParams(1, 36, 0, 0, 0), no_padding);
  EXPECT_HERE(BUFFER_OVERRUN, "dst");
  DataCopyPadGm2UBImpl(staged, global, DataCopyExtParams(1, 32, 0, 0, 0), no_padding);
  PipeBarrier<PIPE_ALL>();
  DataCopyPadUB2GMImpl(global + 16, staged, DataCopyExtParams(1, 12, 0, 0, 0));
  assert_int_equal(std::count(global, global + 32, 9), 19);
  GmFree(global);
}
