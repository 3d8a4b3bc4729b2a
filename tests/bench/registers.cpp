// Calls on the 950's registers, with every check on, against their targets.
#include <kernel_operator.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <iterator>

using namespace AscendC;
using namespace AscendC::Reg;

namespace {

constexpr uint32_t kRounds = 256;  // of one vector function
constexpr double kOperation = 40, kMove = 100;

double thread_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e9 * static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec);
}

// `call` takes the number of the first element of its round.
template <class Call>
void time(const char* name, double target, const Call& call) {
  double times[101];
  for (double& taken : times) {
    const double start = thread_nanoseconds();
    __VEC_SCOPE__ {
      for (uint32_t i = 0; i < kRounds; ++i) call(64 * i);
    }
    taken = (thread_nanoseconds() - start) / kRounds;
  }
  std::nth_element(times, times + 50, std::end(times));
  std::printf("| %s | %.0f | %.0f%s |\n", name, times[50], target,
              times[50] > target ? ", missed" : "");
}

constexpr CastTrait kToHalf = {RegLayout::ZERO, SatMode::NO_SAT, MaskMergeMode::ZEROING,
                               RoundMode::CAST_RINT};

}  // namespace

int main() {
  TPipe pipe;
  TBuf<> buffer;
  pipe.InitBuffer(buffer, int64_t{kRounds + 1} * GetVecLen());
  auto* const data = reinterpret_cast<float*>(buffer.Get<float>().GetPhyAddr());
  RegTensor<float> x;
  RegTensor<float> y;
  RegTensor<int32_t> index;
  RegTensor<half> halves;
  const MaskReg all = CreateMask<float>();
  const MaskReg some = CreateMask<float, MaskPattern::H>();
  MaskReg made;
  Arange(x, 1);
  Arange(index, 0);

  std::puts("\nTimes are nanoseconds for a call.\n\n| Call | ascref | Target |\n|---|--:|---|");
  time("Add", kOperation, [&](uint32_t) { Add(y, x, x, all); });
  time("Add, half the lanes", kOperation, [&](uint32_t) { Add(y, x, x, some); });
  time("Adds, int32", kOperation, [&](uint32_t) { Adds(index, index, 0, all); });
  time("UpdateMask", kOperation, [&](uint32_t left) { made = UpdateMask<float>(left); });
  time("Compare", kOperation, [&](uint32_t) { Compare<float, CMPMODE::LT>(made, x, y, all); });
  time("Select", kOperation, [&](uint32_t) { Select(y, x, y, some); });
  time("Cast, float to half", kOperation,
       [&](uint32_t) { Cast<half, float, kToHalf>(halves, x, all); });
  time("Squeeze", kOperation, [&](uint32_t) { Squeeze(y, x, some); });
  time("Reduce", kOperation, [&](uint32_t) { Reduce(y, x, all); });
  time("Exp", kOperation, [&](uint32_t) { Exp(y, x, all); });
  time("StoreAlign", kMove, [&](uint32_t at) { StoreAlign(data + at, x, all); });
  time("StoreAlign, half the lanes", kMove, [&](uint32_t at) { StoreAlign(data + at, x, some); });
  time("LoadAlign", kMove, [&](uint32_t at) { LoadAlign(y, data + at); });
  time("Store, unaligned", kMove, [&](uint32_t at) { Store(data + at + 1, x); });
  RegTensor<int32_t> low_bits;
  Duplicate(low_bits, 127);
  Muls(index, index, 37, all);
  And(index, index, low_bits, all);
  time("Gather, 64 of 128 in no order", kMove,
       [&](uint32_t at) { Gather(y, data + at, index, all); });
  return 0;
}
