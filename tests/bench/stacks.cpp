// What it costs a clean run to keep call stacks: each kernel with them, against `stacks=off`.
// The two take turns, and each counts with its fastest launch.
#include <c_api/asc_simd.h>
#include <tikicpulib.h>

#include <algorithm>
#include <cstdio>

#include "race.h"

namespace {

using namespace AscendC;

// A double-buffered operator as they are written. Its layers are not inlined, which costs most.
class Scale {
 public:
  Scale(float* data, uint32_t tile) : tile_(tile) {
    global_.SetGlobalBuffer(data);
    pipe_.InitBuffer(in_, 2, tile * sizeof(float));
    pipe_.InitBuffer(out_, 2, tile * sizeof(float));
  }

  [[gnu::noinline]] void process(uint32_t tiles, int layers) {  // NOLINT(misc-no-recursion)
    if (layers > 1) process(tiles, layers - 1);
    for (uint32_t i = 0; layers == 1 && i < tiles; ++i) {
      copy_in(i);
      compute();
      copy_out(i);
    }
    __asm__ volatile("");  // so that no call becomes a jump
  }

 private:
  [[gnu::noinline]] void copy_in(uint32_t i) {
    const auto tensor = in_.AllocTensor<float>();
    DataCopy(tensor, global_[uint64_t{i} * tile_], tile_);
    in_.EnQue(tensor);
  }
  [[gnu::noinline]] void compute() {
    const auto source = in_.DeQue<float>();
    const auto result = out_.AllocTensor<float>();
    Muls(result, source, 0.5F, tile_);
    Adds(result, result, 1.0F, tile_);
    out_.EnQue(result);
    in_.FreeTensor(source);
  }
  [[gnu::noinline]] void copy_out(uint32_t i) {
    const auto tensor = out_.DeQue<float>();
    DataCopy(global_[uint64_t{i} * tile_], tensor, tile_);
    out_.FreeTensor(tensor);
  }

  TPipe pipe_;
  TQue<TPosition::VECIN, 1> in_;
  TQue<TPosition::VECOUT, 1> out_;
  GlobalTensor<float> global_;
  uint32_t tile_;
};

constexpr uint32_t kTiles = 1024;  // so many that the launch itself hardly counts
constexpr uint32_t kBlocks = 2;

void scale(float* data, uint32_t tile, int layers) {
  Scale(data + GetBlockIdx() * kTiles * tile, tile).process(kTiles, layers);
}

// The cheapest calls that keep a stack, and nothing else.
[[gnu::noinline]] void hand_over(int layers) {  // NOLINT(misc-no-recursion)
  if (layers > 1) hand_over(layers - 1);
  auto* ub = reinterpret_cast<uint8_t*>(asc_get_phy_buf_addr(0));
  for (uint32_t i = 0; layers == 1 && i < kTiles; ++i) {
    asc_copy_ub2ub(ub, ub + 32, 32);
    asc_sync_notify(PIPE_V, PIPE_S, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0);
  }
  __asm__ volatile("");
}

void compare(const std::string& chip, const char* work, const std::function<void()>& launch) {
  ascref_core* cores[2] = {};
  ascref_core_create(("stacks=on,chip=" + chip).c_str(), &cores[0], nullptr, 0);
  ascref_core_create(("stacks=off,chip=" + chip).c_str(), &cores[1], nullptr, 0);
  double fastest[2] = {1, 1};
  for (int round = 0; round < 2 * 101; ++round) {
    ascref_current_swap(cores[round % 2]);
    fastest[round % 2] = std::min(fastest[round % 2], seconds_of(launch) / (kBlocks * kTiles));
  }
  std::printf("Stacks on %s, %s: %.0f ns a round, and %.0f without: %+.1f%% (target 10)\n",
              chip.c_str(), work, fastest[0] * 1e9, fastest[1] * 1e9,
              100 * (fastest[0] / fastest[1] - 1));
  for (ascref_core* core : cores) ascref_core_destroy(core);
}

}  // namespace

int main() {
  auto* data = static_cast<float*>(GmAlloc(sizeof(float) * kBlocks * kTiles * 1024));
  for (const char* chip : {"950", "a2"}) {
    compare(chip, "tiles of 1024 floats, 3 layers",
            [=] { ICPU_RUN_KF(scale, kBlocks, data, 1024, 1); });
    compare(chip, "tiles of 8 floats, 3 layers", [=] { ICPU_RUN_KF(scale, kBlocks, data, 8, 1); });
    compare(chip, "tiles of 8 floats, 10 layers", [=] { ICPU_RUN_KF(scale, kBlocks, data, 8, 8); });
    compare(chip, "a 32-byte copy and a flag, 3 layers",
            [] { ICPU_RUN_KF(hand_over, kBlocks, 3); });
    compare(chip, "a 32-byte copy and a flag, 10 layers",
            [] { ICPU_RUN_KF(hand_over, kBlocks, 10); });
  }
  GmFree(data);
  return 0;
}
