// The facts of each model. They are from the vendor's platform files, but for the 310P's, which are
// assumed.
#include "core/platform.h"

#include <algorithm>

namespace ascref {
namespace {

constexpr uint64_t kKiB = 1024;
constexpr uint64_t kMiB = 1024 * kKiB;
constexpr uint64_t kGiB = 1024 * kMiB;

ascref_platform model(ascref_chip chip, const char* family, uint32_t npu_arch, const char* name,
                      uint32_t cores) {
  ascref_platform model{};
  model.struct_size = sizeof model;
  model.chip = chip;
  model.soc_version = name;
  model.family = family;
  model.npu_arch = npu_arch;
  model.cube_cores = model.vector_cores = cores;
  model.ub_bytes = kChips[chip].ub_bytes;
  model.l1_bytes = 512 * kKiB;
  model.l0a_bytes = model.l0b_bytes = 64 * kKiB;
  model.l0c_bytes = 256 * kKiB;
  model.system_workspace_bytes = 2 * kMiB;
  return model;
}

// Each cube core has two vector cores beside it.
ascref_platform separated(ascref_platform model) {
  model.separate_units = 1;
  model.vector_cores = 2 * model.cube_cores;
  model.system_workspace_bytes = 16 * kMiB;
  return model;
}

ascref_platform ascend_950(const char* name, uint32_t cores, uint64_t gm_gib, uint32_t gm_rate) {
  ascref_platform p = separated(model(ASCREF_CHIP_950, "Ascend950", 3510, name, cores));
  p.vector_register_bytes = 256;
  p.l2_bytes = 128 * kMiB;
  p.gm_bytes = gm_gib * kGiB;
  p.fixpipe_bytes = p.bias_table_bytes = 4 * kKiB;
  p.l2_bytes_per_cycle = 100;
  p.gm_bytes_per_cycle = gm_rate;
  return p;
}

ascref_platform atlas_a2(const char* name, uint32_t cores, uint64_t gm_gib) {
  ascref_platform p = separated(model(ASCREF_CHIP_A2, "Ascend910B", 2201, name, cores));
  p.reserved_bytes = 256;
  p.l0c_bytes = 128 * kKiB;
  p.l2_bytes = 192 * kMiB;
  p.gm_bytes = gm_gib * kGiB;
  p.fixpipe_bytes = 2 * kKiB;
  p.bias_table_bytes = kKiB;
  p.l2_bytes_per_cycle = 110;
  p.gm_bytes_per_cycle = 32;
  p.group_workspace_bytes = kMiB;
  return p;
}

ascref_platform atlas_300i() {
  ascref_platform p = model(ASCREF_CHIP_310P, "Ascend310P", 2002, "Ascend310P3", 8);
  p.extra_vector_cores = 7;
  p.l1_bytes = kMiB;
  p.l2_bytes = 16 * kMiB;
  p.gm_bytes = 24 * kGiB;
  return p;
}

ascref_platform kirin(const char* name, uint32_t npu_arch, uint64_t l1_bytes) {
  ascref_platform p = model(ASCREF_CHIP_KIRIN, name, npu_arch, name, 1);
  p.l1_bytes = l1_bytes;
  p.l0a_bytes = p.l0b_bytes = l1_bytes / 16;
  p.l0c_bytes = l1_bytes / 8;
  p.fixpipe_bytes = 2 * kKiB;
  p.bias_table_bytes = kKiB;
  return p;
}

// The first model of a chip stands for it.
const auto& models() {
  static const std::array all = {
      ascend_950("Ascend950PR_958", 32, 128, 31),
      ascend_950("Ascend950PR_957", 28, 128, 31),
      ascend_950("Ascend950DT_958", 32, 96, 61),
      ascend_950("Ascend950DT_957", 28, 96, 80),
      atlas_a2("Ascend910B1", 24, 64),
      atlas_a2("Ascend910B3", 20, 64),
      atlas_a2("Ascend910B4", 20, 32),
      atlas_300i(),
      kirin("KirinX90", 3003, kMiB),
      kirin("Kirin9030", 3113, 512 * kKiB),
  };
  return all;
}

}  // namespace

const ascref_platform& platform_of(const Chip& chip) {
  return *std::find_if(models().begin(), models().end(),
                       [&](const ascref_platform& model) { return model.chip == chip.id; });
}

const ascref_platform& platform_of(const Chip& chip, std::string_view soc_version) {
  for (const ascref_platform& model : models()) {
    if (soc_version.rfind(model.soc_version, 0) == 0) return model;
  }
  return platform_of(chip);
}

}  // namespace ascref
