// Plans and launches TopScores for a short row and a long one, and checks the answers.
#include <ascref/operator.h>

#include <cstdio>

#include "tikicpulib.h"

extern "C" void top_scores(GM_ADDR scores, GM_ADDR best, GM_ADDR indices, GM_ADDR workspace,
                           GM_ADDR tiling);

namespace {

constexpr int32_t kBest = 5;

ascref_plan* plan_for(int32_t count) {
  const ascref_tensor scores = {"scores", ASCREF_F32, 1, {count}, nullptr};
  const ascref_attribute k = ascref_attribute_int("k", kBest);
  ascref_plan_request request{};
  request.struct_size = sizeof request;
  request.type = "TopScores";
  request.inputs = &scores;
  request.input_count = 1;
  request.attributes = &k;
  request.attribute_count = 1;
  ascref_plan* plan = nullptr;
  char error[512];
  if (ascref_plan_create(ascref_current_core(), &request, &plan, error, sizeof error) != ASCREF_OK)
    std::fprintf(stderr, "%s\n", error);
  return plan;
}

template <class T>
T* allocate(size_t count) {
  return static_cast<T*>(AscendC::GmAlloc(count * sizeof(T)));
}

bool run(int32_t count) {
  ascref_plan* plan = plan_for(count);
  if (plan == nullptr) return false;
  auto* scores = allocate<float>(count);
  auto* best = allocate<float>(plan->outputs[0].dims[0]);
  auto* indices = allocate<int32_t>(plan->outputs[1].dims[0]);
  void* workspace = nullptr;  // unlike GmAlloc's memory, it starts unwritten, as on a device
  ascref_gm_create(ascref_current_core(), nullptr, plan->workspace_bytes, ASCREF_GM_UNWRITTEN,
                   &workspace);
  for (int32_t i = 0; i < count; ++i) scores[i] = static_cast<float>(i * 7919 % count);

  ICPU_SET_TILING_KEY(plan->tiling_key);
  ICPU_RUN_KF(top_scores, plan->blocks, reinterpret_cast<uint8_t*>(scores),
              reinterpret_cast<uint8_t*>(best), reinterpret_cast<uint8_t*>(indices),
              static_cast<uint8_t*>(workspace), plan->tiling_data);

  bool right = true;
  for (int32_t i = 0; i < kBest; ++i)
    right = right && best[i] == static_cast<float>(count - 1 - i) && scores[indices[i]] == best[i];
  std::printf("%d scores: key %d, %u blocks, %d bytes of workspace: %s\n", count,
              static_cast<int>(plan->tiling_key), plan->blocks,
              static_cast<int>(plan->workspace_bytes), right ? "right" : "WRONG");
  for (void* memory : std::initializer_list<void*>{scores, best, indices, workspace})
    AscendC::GmFree(memory);
  ascref_plan_destroy(plan);
  return right;
}

}  // namespace

int main() { return run(640) && run(20000) ? 0 : 1; }
