#include "host/plan.h"

#include <algorithm>
#include <cctype>
#include <cinttypes>

#include "ascref/sizes.h"
#include "core/platform.h"
#include "device/current.h"
#include "device/global_memory.h"
#include "host/operators.h"
#include "report/text.h"

namespace ascref {
namespace {

using Slot = TensorArguments::Slot;

ascref_platform choose_platform(const Core& core, const ascref_plan_request& request) {
  ascref_platform platform = platform_of(core.chip());
  platform.ub_bytes = core.options.ub_bytes;
  if (request.soc_version != nullptr) {
    const ascref_platform* named = ascref_platform_of_soc(request.soc_version);
    if (named == nullptr) throw Refusal{"no chip is called " + printable(request.soc_version)};
    platform = *named;
  }
  if (request.vector_cores > UINT16_MAX)
    throw Refusal{format("vector_cores is %u; the most is 65535", request.vector_cores)};
  if (request.vector_cores != 0) {
    const uint32_t each = platform.vector_cores / platform.cube_cores;
    platform.vector_cores = request.vector_cores;
    platform.cube_cores = (request.vector_cores + each - 1) / each;
  }
  return platform;
}

ascref_type type_of(const Slot& slot) {
  return slot.tensors.empty() ? ascref_type{ASCREF_TYPE_NONE} : slot.tensors[0].type;
}

// The tensors of one side, in the form that a node has them.
struct FlatTensors {
  void add(const std::vector<ascref_tensor>& of_one_parameter) {
    tensors.insert(tensors.end(), of_one_parameter.begin(), of_one_parameter.end());
    instances.push_back(static_cast<uint32_t>(of_one_parameter.size()));
  }
  ascref_tensors view() {
    return {tensors.data(), instances.data(), static_cast<uint32_t>(tensors.size()),
            static_cast<uint32_t>(instances.size())};
  }

  std::vector<ascref_tensor> tensors;
  std::vector<uint32_t> instances;
};

class Planner {
 public:
  Planner(const Operator& found, const ascref_definition& definition,
          const ascref_plan_request& request, const ascref_platform& platform)
      : operator_(found),
        inputs_("input", definition.inputs, definition.input_count, request.inputs,
                request.input_count),
        outputs_("output", definition.outputs, definition.output_count, request.outputs,
                 request.output_count),
        attributes_(
            match_attributes(found.definition, request.attributes, request.attribute_count)) {
    node_.struct_size = sizeof node_;
    node_.type = request.type;
    node_.platform = &platform;
    node_.attributes = attributes_.data();
    node_.attribute_count = static_cast<uint32_t>(attributes_.size());
  }

  void fill(Plan& plan) {
    take_inputs();
    column_ = find_column();
    complete_outputs();
    FlatTensors outputs;
    for (const Slot& slot : outputs_.slots) outputs.add(slot.tensors);
    node_.outputs = outputs.view();
    node_.plan = &plan;
    run(operator_.tiles->tile, operator_.tiles, "its tiling");
    if (plan.tiling_bytes > ASCREF_MAX_TILING_BYTES) {
      throw Refusal{format("its tiling data has %" PRIu64 " bytes; the most is %d",
                           plan.tiling_bytes, ASCREF_MAX_TILING_BYTES)};
    }

    const uint64_t system = node_.platform->system_workspace_bytes;
    const uint64_t asked = plan.asked_workspace_bytes;
    plan.workspace_bytes = asked >= system ? asked - system : asked;
    plan.output_list = outputs.tensors;
    plan.arguments = or_empty(plan.template_arguments);
    if (operator_.definition != nullptr) plan.flags = kernel_flags();
  }

 private:
  void take_inputs() {
    for (const Slot& slot : inputs_.slots) {
      const bool is_absent = type_of(slot) == ASCREF_TYPE_NONE;
      if (is_absent && slot.parameter.presence == ASCREF_REQUIRED)
        throw Refusal{inputs_.name_of(slot) + " is required"};
      flat_inputs_.add(is_absent ? std::vector<ascref_tensor>{} : slot.tensors);
    }
    node_.inputs = flat_inputs_.view();
  }

  template <class Visit>
  void for_each_slot(const Visit& visit) const {
    for (const Slot& slot : inputs_.slots) visit(slot);
    for (const Slot& slot : outputs_.slots) visit(slot);
  }

  // The first index at which the definition lists all the types that were given.
  uint32_t find_column() const {
    std::vector<const Slot*> bound;
    for_each_slot([&](const Slot& slot) {
      if (type_of(slot) != ASCREF_TYPE_NONE && slot.parameter.is_tied != 0) bound.push_back(&slot);
    });
    if (bound.empty()) return 0;
    for (uint32_t column = 0; column < bound[0]->parameter.type_count; ++column) {
      const auto fits = [&](const Slot* slot) {
        return column < slot->parameter.type_count &&
               slot->parameter.types[column] == type_of(*slot);
      };
      if (std::all_of(bound.begin(), bound.end(), fits)) return column;
    }
    std::string list;
    for (const Slot* slot : bound) {
      list += format("%s%s is %s", list.empty() ? "" : ", ", slot->parameter.name,
                     spelling_of(type_of(*slot))->in_cpp);
    }
    throw Refusal{"these types do not go together: " + list};
  }

  // The type that the definition lists for a parameter beside those that were given.
  ascref_type listed_type(const ascref_tensor_parameter& parameter) const {
    const uint32_t column = parameter.is_tied != 0 ? column_ : 0;
    return column < parameter.type_count ? parameter.types[column] : ascref_type{ASCREF_TYPE_NONE};
  }

  void complete_outputs() {
    const auto is_open = [](const Slot& slot) { return slot.tensors.empty(); };
    if (std::none_of(outputs_.slots.begin(), outputs_.slots.end(), is_open)) return;
    FlatTensors inferred;
    for (const Slot& slot : outputs_.slots) {
      const ascref_tensor blank = {
          slot.parameter.name, listed_type(slot.parameter), 0, {}, nullptr};
      inferred.add(is_open(slot) ? std::vector{blank} : slot.tensors);
    }
    node_.outputs = inferred.view();
    const ascref_operator_part* const types = operator_.infers_types;
    const ascref_operator_part* const shapes = operator_.infers_shapes;
    if (types != nullptr) run(types->infer_types, types, "its inference of types");
    if (shapes != nullptr) run(shapes->infer_shapes, shapes, "its inference of shapes");

    size_t at = 0;
    for (Slot& slot : outputs_.slots) {
      if (is_open(slot)) slot.tensors = {accept_inferred(slot, inferred.tensors[at])};
      at += slot.tensors.size();
    }
  }

  ascref_tensor accept_inferred(const Slot& slot, ascref_tensor tensor) const {
    const bool is_known =
        operator_.infers_shapes != nullptr && tensor.type != ASCREF_TYPE_NONE &&
        std::all_of(tensor.dims, tensor.dims + tensor.rank, [](int64_t dim) { return dim >= 0; });
    if (is_known) return tensor;
    if (slot.parameter.presence != ASCREF_OPTIONAL)
      throw Refusal{"it does not infer " + outputs_.name_of(slot) + ", so that must be given"};
    return {slot.parameter.name, ASCREF_TYPE_NONE, 0, {}, nullptr};
  }

  void run(ascref_node_function function, const ascref_operator_part* part, const char* what) {
    const ErrorLog log;
    if (function(&node_, part->user) != 0) throw Refusal{what + (" failed" + log.lines)};
    log.print(node_.type);
  }

  // As in the vendor's build, a tensor that is left out has its macros too.
  std::string kernel_flags() const {
    std::string flags;
    for_each_slot([&](const Slot& slot) {
      const ascref_type given = type_of(slot);
      const TypeSpelling* type =
          spelling_of(given != ASCREF_TYPE_NONE ? given : listed_type(slot.parameter));
      if (type == nullptr) return;
      std::string name = slot.parameter.name;
      for (char& c : name) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
      const char* upper = name.c_str();
      flags += format("%s-DDTYPE_%s=%s -DORIG_DTYPE_%s=%s -DFORMAT_%s=FORMAT_ND",
                      flags.empty() ? "" : " ", upper, type->in_cpp, upper, type->as_macro, upper);
    });
    return flags;
  }

  const Operator operator_;
  TensorArguments inputs_;
  TensorArguments outputs_;
  std::vector<ascref_attribute> attributes_;
  FlatTensors flat_inputs_;
  uint32_t column_ = 0;
  ascref_node node_{};
};

// Host code that asks for the platform by itself gets that of the current core.
struct CurrentCore {
  explicit CurrentCore(Core& core) : previous(swap_current(&core)) {}
  ~CurrentCore() { swap_current(previous); }
  CurrentCore(const CurrentCore&) = delete;
  CurrentCore& operator=(const CurrentCore&) = delete;

  Core* previous;
};

}  // namespace

Plan::Plan() : ascref_plan{} {
  struct_size = sizeof(ascref_plan);
  tiling_data = static_cast<uint8_t*>(
      allocate_global(ASCREF_MAX_TILING_BYTES, "the tiling data", Contents::kZeros));
  if (tiling_data == nullptr) throw std::bad_alloc();
}

Plan::~Plan() { free_global(tiling_data); }

std::unique_ptr<Plan> make_plan(Core& core, const ascref_plan_request& request) {
  const Operator found = find_operator(request.type);
  if (found.tiles == nullptr)
    throw Refusal{"no tiling code is registered for it; there is for: " + list_operators()};
  const ascref_platform platform = choose_platform(core, request);
  const CurrentCore current(core);
  auto plan = std::make_unique<Plan>();
  Planner(found, found.definition != nullptr ? *found.definition : ascref_definition{}, request,
          platform)
      .fill(*plan);

  plan->output_names.reserve(plan->output_list.size());
  for (ascref_tensor& output : plan->output_list) {
    if (output.name != nullptr) output.name = plan->output_names.emplace_back(output.name).c_str();
  }
  plan->outputs = plan->output_list.data();
  plan->output_count = static_cast<uint32_t>(plan->output_list.size());
  plan->kernel_flags = plan->flags.c_str();
  plan->template_arguments = plan->arguments.c_str();
  return plan;
}

}  // namespace ascref
