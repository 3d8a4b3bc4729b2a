// A request for a plan, as the tests of host code write it.
#pragma once

#include <ascref/operator.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "suite.h"

using Plan = std::unique_ptr<ascref_plan, void (*)(ascref_plan*)>;

inline ascref_tensor shaped(const char* name, ascref_type type, const std::vector<int64_t>& dims,
                            const void* data = nullptr) {
  ascref_tensor made = {name, type, static_cast<uint32_t>(dims.size()), {}, data};
  std::copy(dims.begin(), dims.end(), made.dims);
  return made;
}

struct Request {
  Request(const char* of, std::vector<ascref_tensor> given = {},
          std::vector<ascref_attribute> with = {})
      : type(of), inputs(std::move(given)), attributes(std::move(with)) {}

  ascref_plan_request view() const {
    const auto count = [](const auto& list) { return static_cast<uint32_t>(list.size()); };
    return {sizeof(ascref_plan_request),
            type,
            inputs.data(),
            count(inputs),
            attributes.data(),
            count(attributes),
            outputs.data(),
            count(outputs),
            soc_version,
            vector_cores};
  }

  Plan plan() const {
    const ascref_plan_request request = view();
    ascref_plan* made = nullptr;
    char error[1024] = "";
    if (ascref_plan_create(ascref_current_core(), &request, &made, error, sizeof error) !=
        ASCREF_OK)
      fail_msg("%s", error);
    return {made, ascref_plan_destroy};
  }

  void expect_refusal(const char* reason) const { expect_refused(view(), reason); }

  static void expect_refused(const ascref_plan_request& request, const char* reason) {
    ascref_plan* made = nullptr;
    char error[1024] = "";
    assert_int_equal(
        ascref_plan_create(ascref_current_core(), &request, &made, error, sizeof error),
        ASCREF_REFUSED);
    assert_null(made);
    expect_text(error, reason);
  }

  const char* type;
  std::vector<ascref_tensor> inputs;
  std::vector<ascref_attribute> attributes;
  std::vector<ascref_tensor> outputs;
  const char* soc_version = nullptr;
  uint32_t vector_cores = 0;
};
